//! The words of both languages, by what they mean.

mod chinese;
mod english;
mod lexer;
mod numbers;

pub(super) use lexer::read;
pub use numbers::numeral;

use super::clause::DayPart;
use crate::days::Period;
use crate::set::Set;

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub word: Word,
    /// One spelling may stand for several words, as 今晚 does. They then share it.
    pub text: &'a str,
    pub start: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Word {
    Number(u32),
    /// 第3, 3rd.
    Ordinal(u32),
    /// 1.5 or 8.30, in hundredths.
    Decimal(u32),
    Clock(u32, u32, u32),
    Date(u32, u32, u32),
    Half,
    A,

    /// A unit of elapsed time, by its length in seconds.
    Seconds(u32),
    Unit(Period),
    /// 月, which follows a month's number and is also the unit.
    MonthMark,
    /// 号, 日.
    DateMark,
    /// 点, o'clock.
    HourMark,
    /// 次, times.
    Times,

    Month(u32),
    Weekday(u8),
    Weekdays(Set),
    Working,
    NotWorking,
    Holidays,
    /// Today is 0.
    DaysAhead(i32),
    Part(DayPart),
    Noon,
    Midnight,
    /// 这个时候: the time of day when the words were said.
    SameTime,
    /// 整点 and 半点, by their minute.
    Hourly(u32),
    /// The remainder that odd or even numbers leave.
    Parity(u32),
    /// An IANA name. `None` if the token's text is itself the name or an offset.
    Zone(Option<&'static str>),

    Every,
    /// 隔.
    Gap,
    Other,
    Biweekly,
    Intervals,
    This,
    Next,
    Last,
    /// 倒数.
    FromEnd,
    /// 初 is 1 and 底 is -1.
    Edge(i16),
    From,
    Between,
    To,
    Until,
    /// 起, 开始.
    Onwards,
    /// 为止.
    Stop,
    Before,
    /// 后, later: follows a length of time.
    Later,
    /// 过, past, after.
    Past,
    /// 差.
    Short,
    Except,
    /// 除外: follows what is left out.
    Excepted,

    At,
    On,
    In,
    Of,
    The,
    And,
    Or,
    Comma,
    /// Precedes days.
    During,
    /// 期间, 之间: follows days or times.
    Throughout,
    /// Adds nothing: please, 各.
    Filler,

    /// Opens a request: 提醒我, remind me.
    Ask,
    Verb,
    /// What a request is about: 日报, meeting.
    Topic,
    /// Counts things and not time: 片, pills.
    Measure,
    /// Harmless inside a request, but would change a time that it stands next to: 多, 不, yesterday.
    Qualifier,
    /// Limits a time in a way that we cannot compute: 农历, 左右, sunset.
    Vague,
    Unknown,
}

/// Words, and their spellings separated by `|`.
type Vocabulary = &'static [(&'static [Word], &'static str)];

pub(super) const SECOND: Word = Word::Seconds(1);
pub(super) const MINUTE: Word = Word::Seconds(60);
pub(super) const QUARTER_HOUR: Word = Word::Seconds(900);
pub(super) const HOUR: Word = Word::Seconds(3600);
pub(super) const DAY: Word = Word::Unit(Period::Day);
pub(super) const WEEK: Word = Word::Unit(Period::Week);
pub(super) const MONTH: Word = Word::Unit(Period::Month);
pub(super) const QUARTER: Word = Word::Unit(Period::Quarter);
pub(super) const YEAR: Word = Word::Unit(Period::Year);

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_chinese(&self) -> bool {
        !self.text.is_ascii()
    }

    pub fn is_digits(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// 08 and 零五 are written as a clock writes them.
    pub fn is_padded(&self) -> bool {
        self.text.starts_with(['0', '零', '〇'])
    }
}
