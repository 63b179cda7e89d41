//! A look at the start of a file, read as `file.read` and `table.read` would read it.

use std::fs::File;
use std::io::{self, Read, Seek};

use lingshu_table::formats::{Glance, Options, ending, glance};

use crate::text;

const MOST_BYTES: usize = 64 << 10;
const TABLE_ENDINGS: [&str; 8] = ["csv", "tsv", "xlsx", "xlsm", "xls", "et", "jsonl", "ndjson"];

pub struct Preview {
    /// None if the file is not text.
    pub text: Option<String>,
    /// None if the file is not meant as a table.
    pub glance: Option<Glance>,
    pub truncated: bool,
}

/// With `options`, it is taken for a table whatever its name. It blocks.
pub fn preview(mut file: File, name: &str, options: Option<Options>) -> io::Result<Preview> {
    let mut start = Vec::new();
    (&file).take(MOST_BYTES as u64 + 1).read_to_end(&mut start)?;
    file.rewind()?;
    let is_whole = start.len() <= MOST_BYTES;
    let text =
        Some(text::decode_start(&start, is_whole)).filter(|text| !text.contains('\0') && !text.starts_with("%PDF-"));
    let options = options.or_else(|| TABLE_ENDINGS.contains(&&*ending(name)).then(Options::default));
    let glance = options.map(|options| glance(file, name, &options));
    let truncated = (text.is_some() && !is_whole) || glance.as_ref().is_some_and(|glance| glance.is_cut);
    Ok(Preview { text, glance, truncated })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_cut_anywhere_spoils_neither_the_encoding_nor_the_rows() {
        for (encoding, shift) in
            [encoding_rs::GBK, encoding_rs::UTF_8].into_iter().flat_map(|one| [0, 1, 2].map(|shift| (one, shift)))
        {
            let rows = "一号水泵,\"轴承温度过高，\n已经停机检修\"\n".repeat(2000);
            let text = format!("设备名称,故障说明{}\n{rows}", " ".repeat(shift));
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(&encoding.encode(&text).0).and_then(|()| file.rewind()).unwrap();
            let Preview { text: start, glance, truncated } = preview(file, "a.CSV", None).unwrap();
            assert!(truncated && text.starts_with(&start.unwrap()), "{shift}");
            assert_eq!(glance.unwrap().table.unwrap().1.last().unwrap()["故障说明"], "轴承温度过高，\n已经停机检修");
        }
    }
}
