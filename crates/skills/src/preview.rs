//! A look at the start of a file, read as `file.read` and `table.read` would read it.

use serde_json::{Map, Value};

use crate::{table, text};

const MOST_ROWS: usize = 200;

#[derive(Default)]
pub struct Preview {
    /// None if the file is not text.
    pub text: Option<String>,
    pub table: Option<Table>,
    pub truncated: bool,
}

#[derive(serde::Deserialize)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Map<String, Value>>,
}

/// `start` is the whole file, or else as much of it as should be shown.
pub fn preview(name: &str, start: &[u8], is_whole: bool) -> Preview {
    let text = text::decode_start(start, is_whole);
    if text.contains('\0') || text.starts_with("%PDF-") {
        return Preview::default();
    }
    let is_table = [".csv", ".tsv"].iter().any(|ending| name.to_lowercase().ends_with(ending));
    let mut table = is_table.then(|| read_table(if is_whole { &text } else { whole_rows(&text) })).flatten();
    let left_out = table.as_mut().map_or(0, |table| table.rows.drain(MOST_ROWS.min(table.rows.len())..).count());
    Preview { text: Some(text), table, truncated: !is_whole || left_out > 0 }
}

fn read_table(text: &str) -> Option<Table> {
    serde_json::from_value(table::read(text, &table::Args::default(), &mut Vec::new()).ok()?).ok()
}

/// Up to the last line break that is not inside quotes.
fn whole_rows(text: &str) -> &str {
    let (mut quoted, mut end) = (false, 0);
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'"' => quoted = !quoted,
            b'\r' | b'\n' if !quoted => end = index,
            _ => {}
        }
    }
    &text[..end]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_anywhere_spoils_neither_the_encoding_nor_the_rows() {
        let text = format!("设备名称,故障说明\n{}", "一号水泵,\"轴承温度过高，\n已经停机检修\"\n".repeat(20));
        for encoding in [encoding_rs::GBK, encoding_rs::UTF_8] {
            let bytes = encoding.encode(&text).0;
            for end in bytes.len() - 60..bytes.len() {
                let Preview { text: start, table, truncated } = preview("a.CSV", &bytes[..end], false);
                assert!(truncated && text.starts_with(&start.unwrap()), "{end}");
                assert_eq!(table.unwrap().rows.last().unwrap()["故障说明"], "轴承温度过高，\n已经停机检修");
            }
        }
    }
}
