//! Word forms. Rows, or paragraphs outside tables, repeat if they name a list's columns.

use super::values::{Item, List, Values, text_of};
use crate::Result;
use crate::package::Package;
use crate::xml::{Element, Node};

pub fn fill(package: &mut Package, main: &str, mut root: Element, values: &mut Values) -> Result<()> {
    fill_element(&mut root, values, None)?;
    package.put_xml(main, root);
    let mut parts = package.links(main)?;
    parts.retain(|link| matches!(link.kind.as_str(), "header" | "footer" | "footnotes" | "endnotes"));
    parts.iter().try_for_each(|link| package.edit(&link.part, |root| fill_element(root, values, None).map(drop)))
}

/// Tells whether it held a placeholder.
fn fill_element(element: &mut Element, values: &mut Values, item: Item) -> Result<bool> {
    let mut is_filled = element.is("p") && values.fill_runs(element, item, write)?;
    if item.is_none() && element.elements().any(|child| list_of(child, values).is_some()) {
        let children: Vec<_> =
            element.take_elements().into_iter().map(|child| (list_of(&child, values), child)).collect();
        for block in children.chunk_by(|(list, _), (next, _)| list.is_some() && list == next) {
            let list = block[0].0.as_ref();
            for index in 0..list.map_or(1, |list| list.copies) {
                for (_, original) in block {
                    let mut copy = if index == 0 { original.clone() } else { another(original, values) };
                    fill_element(&mut copy, values, list.map(|list| (list, index)))?;
                    element.children.push(values.seal(&copy)?);
                }
            }
        }
        return Ok(true);
    }
    for child in element.elements_mut() {
        is_filled |= fill_element(child, values, item)?;
    }
    // A content control would go back to its prompt, or to the property that it is bound to.
    if let (true, Some(control)) = (is_filled, element.child_mut("sdtPr")) {
        control.remove(|setting| setting.is("dataBinding") || setting.is("showingPlcHdr"));
    }
    Ok(is_filled)
}

fn list_of(element: &Element, values: &Values) -> Option<List> {
    matches!(element.name(), "tr" | "p").then(|| values.list_in(&text_of(element)))?
}

/// A further copy, without what must be unique. A label that is merged downwards goes on through it.
fn another(original: &Element, values: &Values) -> Element {
    let mut copy = original.clone();
    copy.each_mut(&mut |element| {
        element.unset("paraId");
        let is_control = element.is("sdtPr");
        element
            .remove(|child| matches!(child.name(), "bookmarkStart" | "bookmarkEnd") || (is_control && child.is("id")));
        if element.value("tcPr/vMerge") == Some("restart") && values.list_in(&text_of(element)).is_none() {
            element.remove(|child| !child.is("tcPr"));
            element.each_mut(&mut |setting| {
                if setting.is("vMerge") {
                    setting.unset("val");
                }
            });
            element.push(element.kin("p"));
        }
    });
    copy
}

/// Word ignores line breaks and tabs within text, so the text's element is closed and opened again around each.
fn write(piece: &mut Element, text: String) {
    piece.set("xml:space", "preserve");
    piece.children.clear();
    let name = piece.full_name().to_owned();
    for part in text.split_inclusive(['\n', '\t']) {
        piece.children.push(Node::Text(part.trim_end_matches(['\n', '\t']).to_owned()));
        if part.ends_with(['\n', '\t']) {
            let mark = piece.kin(if part.ends_with('\n') { "br" } else { "tab" });
            piece.children.push(Node::Markup(format!(r#"</{name}>{mark}<{name} xml:space="preserve">"#)));
        }
    }
}
