//! The language of a text, and one spelling for each of its characters.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lang {
    Zh,
    En,
}

impl Lang {
    /// Chinese if the text has any Han character.
    pub fn of(text: &str) -> Lang {
        if text.chars().any(is_han) { Lang::Zh } else { Lang::En }
    }

    pub(crate) fn pick<T>(self, chinese: T, english: T) -> T {
        match self {
            Lang::Zh => chinese,
            Lang::En => english,
        }
    }
}

pub(crate) fn is_han(c: char) -> bool {
    matches!(c, '〇' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// Folds case, full-width forms and the traditional characters of our vocabulary, one character for one.
pub(crate) fn normalise(text: &str) -> String {
    let folded: Vec<char> = text.chars().map(fold).collect();
    let has_lower_case = folded.iter().any(char::is_ascii_lowercase);
    // The M of "every 3M" often means months. Left as it is, it is refused rather than read as minutes.
    let may_be_months = |at: usize| {
        folded[at] == 'M'
            && has_lower_case
            && folded[..at].iter().rfind(|c| **c != ' ').is_some_and(char::is_ascii_digit)
            && !folded.get(at + 1).is_some_and(char::is_ascii_alphabetic)
    };
    folded.iter().enumerate().map(|(at, c)| if may_be_months(at) { *c } else { c.to_ascii_lowercase() }).collect()
}

fn fold(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        '–' | '—' | '−' | '〜' => '-',
        '’' => '\'',
        '\u{200b}' | '\u{feff}' => ' ',
        _ => simplified(c),
    }
}

fn simplified(c: char) -> char {
    const PAIRS: &str = "個个週周禮礼點点時时鐘钟鍾钟後后號号兩两從从開开間间過过這这頭头裡里裏里閏闰農农曆历歷历陰阴陽阳舊旧節节\
        單单雙双數数幾几約约來来內内當当現现為为於于與与請请幫帮給给發发執执運运檢检備备報报會会氣气區区東东紐纽倫伦臺台灣湾\
        國国際际標标準准協协調调則则順顺遲迟緩缓續续連连隨随機机爾尔經经閒闲結结終终飯饭總总計计匯汇彙汇統统務务據据聞闻記记\
        訴诉喚唤啟启動动關关閉闭傳传導导鬧闹鈴铃還还繳缴買买寫写讀读條条張张顆颗麼么們们謝谢煩烦聖圣誕诞慶庆勞劳並并屆届離离";
    // Each pair is a traditional character and its simplified form, in three bytes apiece.
    PAIRS.find(c).filter(|at| at % 6 == 0).and_then(|at| PAIRS[at + 3..].chars().next()).unwrap_or(c)
}
