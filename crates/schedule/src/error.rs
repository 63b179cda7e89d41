//! Why a text is no schedule, and what to write instead.

use crate::Lang;

/// A refusal, in the language of the text that was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} {remedy}")]
pub struct Error {
    pub message: String,
    pub remedy: String,
}

/// Every reason for refusing a schedule. The wording is chosen last, once the language is known.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    TooLong(usize),
    NoSchedule,
    NotUnderstood(String),
    Impossible(String),
    Conflict,
    NoTime,
    NoDay,
    NoStep,
    UnevenStep,
    WrongCount(u32),
    MorningOrEvening(String),
    WhichMidnight,
    WhichWeek,
    WhichYear,
    WhichGap(String),
    Never,
    Past,
    UnknownZone(String),
    CronFieldCount(usize),
    CronMacro(String),
    CronField { text: String, name: [&'static str; 2], min: u8, max: u8 },
}

impl Refusal {
    pub fn explain(self, lang: Lang) -> Error {
        let (message, remedy) = match lang {
            Lang::Zh => self.in_chinese(),
            Lang::En => self.in_english(),
        };
        Error { message, remedy }
    }

    fn in_chinese(self) -> (String, String) {
        let example = "请写出确切的时间，例如“每个工作日早上9点半”“每隔15分钟”或“明天下午3点”。";
        let (message, remedy): (&str, &str) = match self {
            Self::TooLong(limit) => (&format!("内容超过了{limit}个字。"), "请只写时间。"),
            Self::NoSchedule => ("没有找到时间。", example),
            Self::NotUnderstood(part) => {
                (&format!("无法确定“{part}”的意思。"), &format!("如果它与时间无关，请删去。{example}"))
            }
            Self::Impossible(part) => (&format!("“{part}”不是有效的日期、时刻或间隔。"), "请检查其中的数字。"),
            Self::Conflict => ("这几个时间条件无法合在一起理解。", "请只保留一种说法，或分成几个定时。"),
            Self::NoTime => ("没有说明几点。", "请加上时刻，例如“上午9点”。"),
            Self::NoDay => ("没有说明是哪一天。", "请写明日期，例如“每周一”“每月15号”或“每年3月1日”。"),
            Self::NoStep => ("给出了时间段，但没有说明多久一次。", "请加上间隔，例如“9点到18点每小时”。"),
            Self::UnevenStep => ("这个间隔不能把一天等分。", "请加上时间段，例如“8点到20点”，或去掉对日期的限制。"),
            Self::WrongCount(count) => {
                (&format!("无法确定这{count}次各在什么时候。"), "请列出每一次，例如“每天9点和18点”。")
            }
            Self::MorningOrEvening(part) => (&format!("无法确定“{part}”是上午还是下午。"), "请写明上午、下午或晚上。"),
            Self::WhichMidnight => ("午夜可能指这一天的开始，也可能指结束。", "请写“0点”或“24点”。"),
            Self::WhichWeek => ("无法确定是哪一周。", "请写明日期，或写“本周五”“下周五”。"),
            Self::WhichYear => ("无法确定从哪一天开始。", "请写明开始和结束的年月日。"),
            Self::WhichGap(part) => {
                (&format!("“{part}”有不止一种理解。"), "请直接写周期，例如“每天”“每2天”或“每2周的周一”。")
            }
            Self::Never => ("这个时间永远不会到来。", "请检查日期是否存在，以及各个条件是否矛盾。"),
            Self::Past => ("这个时间已经过去了。", "请写一个将来的时间。"),
            Self::UnknownZone(name) => {
                (&format!("没有名为“{name}”的时区。"), "请使用 IANA 时区名，例如 Asia/Shanghai 或 UTC。")
            }
            Self::CronFieldCount(count) => {
                (&format!("cron 表达式应有5段或6段，这里有{count}段。"), "请按“分 时 日 月 周”书写，秒可以加在最前面。")
            }
            Self::CronMacro(name) => {
                (&format!("不支持“{name}”。"), "可以使用 @hourly、@daily、@weekly、@monthly 或 @yearly。")
            }
            Self::CronField { text, name: [name, _], min, max } => (
                &format!("cron 表达式的“{name}”不能是“{text}”。"),
                &format!("请使用{min}到{max}的值、从小到大的范围、列表、* 或 */步长。"),
            ),
        };
        (message.to_owned(), remedy.to_owned())
    }

    fn in_english(self) -> (String, String) {
        let example = "Give an exact time, such as \"every weekday at 9:30am\", \"every 15 minutes\" or \"0 9 * * 1\".";
        let (message, remedy): (&str, &str) = match self {
            Self::TooLong(limit) => (&format!("The text is longer than {limit} characters."), "Give only the time."),
            Self::NoSchedule => ("No time was found.", example),
            Self::NotUnderstood(part) => (
                &format!("\"{part}\" was not understood."),
                &format!("Leave it out if it is not about time. {example}"),
            ),
            Self::Impossible(part) => {
                (&format!("\"{part}\" is not a valid date, time or interval."), "Check its numbers.")
            }
            Self::Conflict => ("These times do not fit together.", "Keep one of them, or make several schedules."),
            Self::NoTime => ("The time of day is missing.", "Add one, such as \"at 9am\"."),
            Self::NoDay => (
                "It is not clear which day is meant.",
                "Name it, as in \"every Monday\" or \"the 15th of every month\".",
            ),
            Self::NoStep => {
                ("There is a span of time, but not how often.", "Add that, as in \"every hour from 9am to 6pm\".")
            }
            Self::UnevenStep => (
                "This interval does not divide a day evenly.",
                "Add a span such as \"from 8am to 8pm\", or leave out the days.",
            ),
            Self::WrongCount(count) => (
                &format!("It is not clear when the {count} runs are."),
                "List them, as in \"every day at 9am and 6pm\".",
            ),
            Self::MorningOrEvening(part) => (&format!("\"{part}\" could be morning or evening."), "Add am or pm."),
            Self::WhichMidnight => ("Midnight could be the start or the end of that day.", "Write 00:00 or 24:00."),
            Self::WhichWeek => {
                ("It is not clear which week is meant.", "Write \"this Friday\", \"Friday next week\" or a date.")
            }
            Self::WhichYear => ("It is not clear when this starts.", "Give its dates in full, with the year."),
            Self::WhichGap(part) => (
                &format!("\"{part}\" has more than one meaning."),
                "Give the period, as in \"every 2 weeks on Monday\".",
            ),
            Self::Never => ("This time never comes.", "Check that the date exists and that the conditions agree."),
            Self::Past => ("This time has already passed.", "Give a time in the future."),
            Self::UnknownZone(name) => (
                &format!("There is no time zone called \"{name}\"."),
                "Use an IANA name, such as Asia/Shanghai or UTC.",
            ),
            Self::CronFieldCount(count) => (
                &format!("A cron expression has 5 or 6 fields, not {count}."),
                "Write minute, hour, day, month and weekday, with seconds first if you need them.",
            ),
            Self::CronMacro(name) => {
                (&format!("\"{name}\" is not supported."), "Use @hourly, @daily, @weekly, @monthly or @yearly.")
            }
            Self::CronField { text, name: [_, name], min, max } => (
                &format!("\"{text}\" is not valid in cron's {name} field."),
                &format!("Use values from {min} to {max}, rising ranges, lists, * or */step."),
            ),
        };
        (message.to_owned(), remedy.to_owned())
    }
}
