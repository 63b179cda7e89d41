//! A row of units between the header and the data.

use lingshu_core::excerpt;
use lingshu_gate::Failure;

use super::layout::{Header, is_value};
use super::naming::is_among;
use super::record::{Mark, Record};

const SAMPLE_ROWS: usize = 100;
/// Fewer values than this say too little of a column to stop for.
const FEWEST_VALUES: usize = 3;
/// What stands for a missing value, or for no unit.
const BLANKS: &str = "- -- — —— / ? na n/a nan null none tbd 无 暂无";
const LABELS: &str = "unit units 单位";
/// These also count after a prefix.
const MEASURES: &str = "m m2 m3 m² m³ g t l s a v w wh va var pa hz j ω mol bar 米 克 吨 升 瓦 瓦时 伏 安 帕 秒 斤 方 元 美元 \
                        度 人 次 件 个 台 户";
const PREFIXES: &str = "k m g c n μ µ 万 千 百万 亿 公 毫 厘 兆 平方 立方";
const UNITS: &str = "% ％ ‰ ℃ ℉ ° °c °f k h hr hrs hour hours min sec d day days r rpm ppm ppb db kb mb gb kn psi kcal lb \
                     lbs ft in pcs ea $ € £ ¥ ￥ usd eur gbp cny rmb 时 小时 分 分钟 天 日 月 年 岁 套 只 辆 箱 张 条 笔 家 \
                     亩 公顷 公里 人次 摄氏度 转";

/// The line of the first row below the header, if it has units above the columns of numbers and nothing else.
/// If it has other words there, or also a name as the rows of data do, only the user can tell.
pub fn find(header: &Header, head: &[Record], text_columns: &[String]) -> Result<Option<usize>, Failure> {
    let mut below = head.iter().filter(|row| row.line > header.line);
    let is_own = |row: &&Record| !header.is_repeated_by(row) && !header.is_spanned_by(row);
    // A wider row casts doubt on the header itself.
    let fits = |row: &&Record| row.cells().skip(header.width).all(str::is_empty);
    let Some(row) = below.next().filter(is_own).filter(fits) else { return Ok(None) };
    if row.filled() > 1 && row.cells().all(|cell| cell.chars().all(|c| matches!(c, '-' | '—' | '/'))) {
        return Ok(Some(row.line));
    }
    let body = Vec::from_iter(below.filter(is_own).take(SAMPLE_ROWS));
    let (mut has_label, mut has_name, mut doubt) = (false, false, None);
    // The columns of values that have a word, and whether that is a unit.
    let mut words = Vec::new();
    for (column, cell) in row.cells().enumerate() {
        let word = cell.trim_matches(['(', ')', '（', '）', '[', ']', ':', '：']).to_lowercase();
        if word.is_empty() || is_among(BLANKS, &word) {
            continue;
        }
        let filled = || body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
        let (values, filled) = (filled().filter(|cell| is_value(cell)).count(), filled().count());
        let is_bracketed = cell.starts_with(['(', '（', '[']);
        if is_among(LABELS, &word) {
            has_label = true;
        } else if values * 2 <= filled || text_columns.iter().any(|name| name == header.name(column)) {
            has_name |= !is_bracketed;
        } else if row.mark(column) == Mark::Error || has_figure(&word) {
            return Ok(None);
        } else {
            words.push((column, is_bracketed || is_unit(&word)));
            doubt = doubt.or((values == filled && values >= FEWEST_VALUES).then_some(column));
        }
    }
    let doubt = match *words {
        _ if has_name => doubt,
        _ if has_label => None,
        // Alone at the row's start, `A` or `L` is as likely its name.
        [(column, _)] if column == header.margin && row.cell(column).len() == 1 => Some(column),
        _ => words.iter().find(|(_, is_unit)| !is_unit).map(|&(column, _)| column),
    };
    let Some(column) = doubt else { return Ok((!has_name && !words.is_empty()).then_some(row.line)) };
    let (line, cell, name) = (row.line, excerpt(row.cell(column)), header.name(column));
    Err(Failure::permanent(format!(
        "row {line} has `{cell}` above the values of column `{name}`. If it holds units or names, give \
         `skip_first: 1`; if it is data, give `skip_first: 0`"
    )))
}

/// Such as `kw`, `万元` or `m3/h`, in lower case.
pub fn is_unit(word: &str) -> bool {
    let is_prefixed = |part: &str| {
        PREFIXES.split(' ').filter_map(|prefix| part.strip_prefix(prefix)).any(|rest| is_among(MEASURES, rest))
    };
    word.split(['/', '·']).all(|part| is_among(UNITS, part) || is_among(MEASURES, part) || is_prefixed(part))
}

fn has_figure(word: &str) -> bool {
    word.replace("m2", "").replace("m3", "").contains(|c| matches!(c, '0'..='9' | '０'..='９'))
}
