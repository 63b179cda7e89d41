//! Fills a Word or Excel form by editing its XML in place, so that all else in it stays as it was.

mod excel;
mod values;
mod word;

use serde_json::{Map, Value};
use values::Values;

use crate::package::{CONTENT_TYPES, Package};
use crate::{Result, damaged, ending, refuse};

/// How a form's content type ends, the same for its filled copy, and the ending of that copy's name.
const FORMATS: [[&str; 3]; 6] = [
    ["wordprocessingml.document.main+xml", "wordprocessingml.document.main+xml", "docx"],
    ["wordprocessingml.template.main+xml", "wordprocessingml.document.main+xml", "docx"],
    ["document.macroEnabled.main+xml", "document.macroEnabled.main+xml", "docm"],
    ["spreadsheetml.sheet.main+xml", "spreadsheetml.sheet.main+xml", "xlsx"],
    ["spreadsheetml.template.main+xml", "spreadsheetml.sheet.main+xml", "xlsx"],
    ["sheet.macroEnabled.main+xml", "sheet.macroEnabled.main+xml", "xlsm"],
];

pub struct Filled {
    pub bytes: Vec<u8>,
    /// The names of values that the form has no placeholder for.
    pub unused: Vec<String>,
}

/// `values` go to placeholders by name, and `cells` to a workbook's cells by address. `path` is the copy's name.
pub fn fill(form: &[u8], path: &str, values: &Map<String, Value>, cells: &Map<String, Value>) -> Result<Filled> {
    let Some(mut package) = Package::open(form)? else { return not_a_form() };
    let mut types = package.xml(CONTENT_TYPES)?;
    let format = types.elements_mut().find_map(|entry| {
        let kind = entry.get("ContentType")?;
        let (start, [_, filled, ending]) =
            FORMATS.iter().find_map(|format| Some((kind.strip_suffix(format[0])?, format)))?;
        entry.set("ContentType", format!("{start}{filled}"));
        Some(*ending)
    });
    let Some(format) = format else { return not_a_form() };
    if ending(path) != format {
        return refuse(format!("the filled copy's name must end in .{format}"));
    }
    package.put_xml(CONTENT_TYPES, types);

    let mut values = Values::new(values);
    fill_parts(&mut package, &mut values, cells)?;
    let unused = values.finish(cells.is_empty())?;
    Ok(Filled { bytes: package.into_bytes()?, unused })
}

/// Each name once, in the form's order. They are what filling it with nothing finds missing.
pub fn placeholders(form: &[u8]) -> Result<Vec<String>> {
    let Some(mut package) = Package::open(form)? else { return not_a_form() };
    let nothing = Map::new();
    let mut values = Values::new(&nothing);
    fill_parts(&mut package, &mut values, &nothing)?;
    Ok(values.into_missing())
}

fn fill_parts(package: &mut Package, values: &mut Values, cells: &Map<String, Value>) -> Result<()> {
    let (main, root) = package.main()?;
    match root.name() {
        "workbook" => excel::fill(package, &main, root, values, cells),
        "document" if cells.is_empty() => word::fill(package, &main, root, values),
        "document" => refuse("a Word form has no cell addresses. Put placeholders in it, and give `values`"),
        _ => Err(damaged(())),
    }
}

fn not_a_form<T>() -> Result<T> {
    refuse("the form is neither a Word (.docx) nor an Excel (.xlsx) file. Save it as one of those")
}
