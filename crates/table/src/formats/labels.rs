//! What a row's own words say of it: that it is a total, or a remark.

use super::record::Record;

const TOTALS: [&str; 7] = ["total", "totals", "subtotal", "subtotals", "grandtotal", "sum", "汇总"];
/// These also count after a group's name, and before what is counted.
const CHINESE_TOTALS: [&str; 4] = ["合计", "总计", "小计", "共计"];
const COUNTED: [&str; 4] = ["金额", "人民币", "数量", "人数"];
/// As in `总计划科`, where 计 belongs to the next word.
const LOOKALIKES: [&str; 4] = ["计划", "计算", "计量", "计时"];
const COMPANIONS: [&str; 8] = ["平均", "平均值", "平均数", "average", "mean", "ytd", "year to date", "running total"];
const LONGEST_LABEL: usize = 200;

const REMARKS: [&str; 9] = ["注", "备注", "说明", "填表说明", "数据来源", "note", "notes", "remarks", "source"];
const SIGNATURES: [&str; 7] = ["制表", "制表人", "填表人", "填报人", "审核", "审核人", "单位负责人"];
/// Before `by`.
const SIGNED: [&str; 7] = ["prepared", "compiled", "checked", "reviewed", "approved", "printed", "generated"];
const COLONS: [char; 2] = [':', '：'];

/// Whether a label names a total.
#[derive(Clone, Copy, PartialEq)]
pub enum Called {
    Surely,
    /// `East Total` is one, and `Total nitrogen` is not.
    Perhaps,
}

impl Called {
    #[inline]
    pub fn of(label: &str) -> Option<Called> {
        // Every row is asked, and nearly all end here. The bytes are those of 计 and 汇.
        let is_sign = |part: &[u8]| matches!(part, b"ota" | b"OTA" | [0xe8, 0xae, 0xa1] | [0xe6, 0xb1, 0x87]);
        let has_sign = label.len() <= LONGEST_LABEL && label.as_bytes().windows(3).any(is_sign);
        let is_sum = matches!(label.as_bytes(), [b's' | b'S', b'u' | b'U', b'm' | b'M', ..]);
        if has_sign || is_sum { Called::by_name(&name(label)) } else { None }
    }

    fn by_name(name: &str) -> Option<Called> {
        let joined = LOOKALIKES.iter().fold(name.replace([' ', '\u{3000}', '-'], ""), |all, one| all.replace(one, "_"));
        let words = Vec::from_iter(name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
        let is_counted = |rest: &str| rest.starts_with(char::is_numeric) || COUNTED.contains(&rest);
        let is_chinese = |word: &&str| joined.ends_with(word) || joined.strip_prefix(word).is_some_and(is_counted);
        let is_phrase = matches!(
            *words,
            ["total" | "totals", "for", ..] | ["grand", "total", ..] | ["subtotal", ..] | [.., "subtotal" | "汇总"]
        );
        if TOTALS.contains(&&*joined) || is_phrase || CHINESE_TOTALS.iter().any(is_chinese) || joined.ends_with("累计")
        {
            return Some(Called::Surely);
        }
        let has_word = words.iter().any(|word| matches!(*word, "total" | "totals"))
            || CHINESE_TOTALS.iter().chain(&["汇总", "累计"]).any(|word| joined.contains(word));
        has_word.then_some(Called::Perhaps)
    }
}

pub fn is_total(label: &str) -> bool {
    Called::of(label) == Some(Called::Surely)
}

/// Such as `本年累计` or `Average`, which stand under a total and add up nothing that the table shows.
pub fn follows_totals(label: &str) -> bool {
    let name = name(label);
    name.ends_with("累计") || COMPANIONS.contains(&&*name)
}

/// In lower case, and without what a colon or a closing bracket adds.
pub fn name(label: &str) -> String {
    let name = label.split(COLONS).next().unwrap_or_default().trim();
    let bare = name.rsplit_once(['(', '（']).filter(|(bare, _)| !bare.is_empty() && name.ends_with([')', '）']));
    bare.map_or(name, |(bare, _)| bare.trim()).to_lowercase()
}

/// Such as `注：…` or `制表：…  审核：…`, with no cell that could be data in a table of this `width`.
pub fn is_remark(row: &Record, width: usize) -> bool {
    let is_labelled = |cell: &str| !cell.starts_with(char::is_numeric) && cell.contains(COLONS);
    let (margin, first) = (row.margin(), row.cell(row.margin()));
    if !is_labelled(first) {
        return false;
    }
    let label = name(first);
    let is_signed = SIGNATURES.contains(&&*label) || label.strip_suffix(" by").is_some_and(|how| SIGNED.contains(&how));
    // A signer's name may have a cell of its own. In two columns, that is a form's entry.
    let is_signer = |column: usize| is_signed && width > margin + 2 && row.cell(column - 1).ends_with(COLONS);
    let is_part = |column: usize| row.cell(column).is_empty() || is_labelled(row.cell(column)) || is_signer(column);
    (is_signed || REMARKS.contains(&&*label)) && (margin + 1..row.len()).all(is_part)
}

/// A lone cell such as `1、…`, `(2) …` or `* …`, which goes on with a remark above it.
pub fn is_footnote(row: &Record) -> bool {
    let cell = row.cell(row.margin()).trim_start_matches(['(', '（']);
    let after = cell.trim_start_matches(char::is_numeric);
    let words = after.strip_prefix(['、', '.', '．', ')', '）']).filter(|_| after.len() < cell.len());
    let is_numbered = words.is_some_and(|words| words.contains(char::is_alphabetic));
    row.filled() == 1 && (is_numbered || cell.starts_with(|c| matches!(c, '*' | '※' | '•' | '①'..='⑳')))
}
