//! What a column's name says of its numbers.

use super::labels;

const TIMES: &str = "date time datetime timestamp day due deadline start started end ended created updated";
const BIRTHS: &str = "birthday birthdate dob born";
const AMOUNTS: &str = "amount amounts balance value cost costs price total sum sales revenue spend fee fees salary \
                       rate interest tax rent count quantity qty hours days";
const CHINESE_AMOUNTS: &str = "额 价 价格 费 费用 金 工资 成本 收入 支出 量 率";
const CODES: &str = "code id no version ver release section clause account month period";
const CHINESE_CODES: &str = "号 码 科目 版本 条款 章节 年月 月份 期间";
/// What follows one of these only narrows down what stands before it.
const LINKS: &str = "at on by as of to since before after until from";

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    Dates,
    /// `运行时间` or `Past due` may be dates as well as amounts.
    Doubtful,
    Amounts,
    Codes,
    Other,
}

impl Naming {
    pub fn of(name: &str) -> Naming {
        let spaced = name.replace("Date", "_date").replace("Time", "_time");
        let (name, spaced) = (labels::name(&spaced), spaced.to_lowercase());
        let (words, all_words) = (words(&name), words(&spaced));
        let link = words.iter().skip(1).position(|word| is_among(LINKS, word)).map_or(words.len(), |at| at + 1);
        let (head, tail) = words.split_at(link);
        let head_is =
            |list| head.strip_suffix(&["due"]).unwrap_or(head).last().is_some_and(|word| is_among(list, word));
        let ends_in = |list: &str| list.split(' ').any(|word| name.ends_with(word));
        let is_to_date = matches!(*words, [.., word, "to", "date"] if !is_among("valid effective", word));
        let is_date = matches!(head, [.., "date"] | ["birth"]) || matches!(tail, [link, "date"] if *link != "to");
        if head_is(AMOUNTS) || ends_in(CHINESE_AMOUNTS) || is_to_date || words.contains(&"per") {
            Naming::Amounts
        } else if (is_date && words != ["to", "date"]) || head_is(BIRTHS) || ends_in("日期 生日 出生年月 年月日")
        {
            Naming::Dates
        } else if ["日期", "时间"].iter().any(|word| spaced.contains(word))
            || name.ends_with('日')
            || all_words.iter().any(|word| is_among(TIMES, word))
            || matches!(*words, [_, .., "at" | "on"])
        {
            Naming::Doubtful
        } else if head_is(CODES) || ends_in(CHINESE_CODES) {
            Naming::Codes
        } else {
            Naming::Other
        }
    }
}

fn words(name: &str) -> Vec<&str> {
    name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect()
}

pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
