//! Follows a page's drawing instructions as far as they place text and pictures.

use std::collections::HashMap;
use std::rc::Rc;

use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object, ObjectId};

use super::font::Font;
use super::lines::{Lines, Piece};
use super::state::{Matrix, State};
use super::{dictionary, get, list, name, number, numbers, unpack};
use crate::{Result, damaged};

const DEEPEST: usize = 24;
const END: &str = "End";
/// A page without text that has this many curves and lines has its letters drawn as shapes.
const MANY_STROKES: usize = 500;

/// By the address of each one's dictionary, since not every font has an id.
pub type Fonts = HashMap<*const Dictionary, Rc<Font>>;

pub struct Page {
    pub text: String,
    /// Whether much of it is a picture.
    pub is_pictured: bool,
}

pub fn read(document: &Document, id: ObjectId, fonts: &mut Fonts) -> Result<Page> {
    let page = document.get_dictionary(id).map_err(damaged)?;
    let ancestors = || std::iter::successors(Some(page), |node| dictionary(document, node, "Parent")).take(DEEPEST);
    let resources = ancestors().find_map(|node| dictionary(document, node, "Resources"));
    let mut content = Vec::new();
    for stream in document.get_page_contents(id) {
        content.extend(unpack(document, document.get_object(stream).map_err(damaged)?)?);
    }
    let mut painter = Painter { document, fonts, lines: Lines::default(), pictured_area: 0.0, strokes: 0 };
    painter.run(content, resources, State::default(), 0)?;

    // What was typed into a form's fields lies on top of the page.
    for note in list(document, page, "Annots").into_iter().filter_map(|note| note.as_dict().ok()) {
        let is_hidden = number(document, note, "F").is_some_and(|flags| flags as u32 & 2 != 0);
        let look = dictionary(document, note, "AP").and_then(|looks| get(document, looks, "N"));
        if let (b"Widget" | b"FreeText", false, Some(look @ Object::Stream(_)), &[x, y, ..]) =
            (name(document, note, "Subtype"), is_hidden, look, &numbers(list(document, note, "Rect"))[..])
        {
            painter.draw(look, resources, State { canvas: Matrix::shift(x, y), ..State::default() }, 0)?;
        }
    }
    let area = ancestors().find_map(|node| match numbers(list(document, node, "MediaBox"))[..] {
        [left, bottom, right, top] => Some(((right - left) * (top - bottom)).abs()),
        _ => None,
    });
    let text = painter.lines.finish();
    let is_pictured = painter.pictured_area > area.unwrap_or(0.0) * if text.is_empty() { 0.05 } else { 0.5 };
    Ok(Page { is_pictured: is_pictured || (text.is_empty() && painter.strokes > MANY_STROKES), text })
}

struct Painter<'a> {
    document: &'a Document,
    fonts: &'a mut Fonts,
    lines: Lines,
    pictured_area: f32,
    strokes: usize,
}

impl<'a> Painter<'a> {
    fn run(
        &mut self,
        mut content: Vec<u8>,
        resources: Option<&'a Dictionary>,
        mut state: State,
        depth: usize,
    ) -> Result<()> {
        let document = self.document;
        let resource = |kind: &str, key: &[u8]| get(document, dictionary(document, resources?, kind)?, key);
        let mut saved = Vec::new();
        // For each open span, the text that it declares in place of its glyphs.
        let mut spans: Vec<Option<String>> = Vec::new();
        // The parser stops without a word at what it cannot read, so the end is marked.
        content.extend(END.as_bytes());
        for operation in Content::decode_iter(&content) {
            let operation = operation.map_err(damaged)?;
            let (operator, operands) = (operation.operator.as_str(), &operation.operands[..]);
            match (operator, &numbers(operands)[..], operands) {
                (END, ..) => return Ok(()),
                ("q", ..) => saved.push(state.clone()),
                ("Q", ..) => state = saved.pop().unwrap_or(state),
                ("cm", matrix, _) => state.canvas = Matrix::of(matrix).then(state.canvas),
                ("BT" | "Tm", matrix, _) => (state.line, state.pen) = (Matrix::of(matrix), Matrix::of(matrix)),
                ("Td", &[x, y], _) => state.new_line(x, y),
                ("TD", &[x, y], _) => {
                    state.leading = -y;
                    state.new_line(x, y);
                }
                ("T*" | "'" | "\"", ..) => state.new_line(0.0, -state.leading),
                ("TL", &[leading], _) => state.leading = leading,
                ("Tc", &[spacing], _) => state.letter_spacing = spacing,
                ("Tw", &[spacing], _) => state.word_spacing = spacing,
                ("Tz", &[percent], _) => state.stretch = percent / 100.0 - 1.0,
                ("Tf", &[size], [Object::Name(key), _]) => {
                    let font = resource("Font", key).and_then(|font| font.as_dict().ok());
                    let font = font.map(|font| {
                        self.fonts.entry(font).or_insert_with(|| Rc::new(Font::new(document, font))).clone()
                    });
                    (state.font, state.size) = (font, size);
                }
                ("BMC" | "BDC", ..) => {
                    let declared = operands.last().and_then(|span| get(document, span.as_dict().ok()?, "ActualText"));
                    spans.push(declared.and_then(|text| lopdf::decode_text_string(text).ok()));
                }
                ("EMC", ..) => drop(spans.pop()),
                ("Do", _, [Object::Name(key)]) => {
                    if let Some(object) = resource("XObject", key) {
                        self.draw(object, resources, state.clone(), depth + 1)?;
                    }
                }
                ("BI", ..) => self.pictured_area += state.canvas.area(),
                ("c" | "l", ..) => self.strokes += 1,
                _ => {}
            }
            let shown = match (operator, operands) {
                ("TJ", [Object::Array(items)]) => &items[..],
                ("Tj" | "'" | "\"", [.., text]) => std::slice::from_ref(text),
                _ => continue,
            };
            for item in shown {
                match item {
                    Object::String(bytes, _) if !bytes.is_empty() => {
                        let piece = state.show(bytes)?;
                        let declared = spans.iter_mut().flatten().next().map(std::mem::take);
                        self.lines.add(Piece { text: declared.unwrap_or(piece.text), ..piece });
                    }
                    gap => state.advance(-gap.as_float().unwrap_or(0.0) / 1000.0 * state.size),
                }
            }
        }
        Err(damaged(()))
    }

    /// A picture, or content that is kept apart from the page's own.
    fn draw(
        &mut self,
        object: &'a Object,
        resources: Option<&'a Dictionary>,
        mut state: State,
        depth: usize,
    ) -> Result<()> {
        let (document, about) = (self.document, &object.as_stream().map_err(damaged)?.dict);
        if name(document, about, "Subtype") == b"Image" {
            self.pictured_area += state.canvas.area();
            return Ok(());
        }
        if depth > DEEPEST {
            return Err(damaged(()));
        }
        state.canvas = Matrix::of(&numbers(list(document, about, "Matrix"))).then(state.canvas);
        self.run(unpack(document, object)?, dictionary(document, about, "Resources").or(resources), state, depth)
    }
}
