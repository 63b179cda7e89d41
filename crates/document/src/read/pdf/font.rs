//! From the codes in a PDF's strings to characters and their widths.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use hayro_cmap::{BfString, CMap, CMapName, CidFamily, WritingMode, load_embedded};
use lopdf::{Dictionary, Document, Object, dictionary};

use super::{dictionary as inner, get, list, name, number, numbers, unpack};

/// For the fonts that every viewer has, whose widths a file need not give.
const USUAL_WIDTH: f32 = 500.0;

pub struct Font {
    to_unicode: Option<CMap>,
    codes: Codes,
    /// By the first code of a range: its last code, and their width.
    widths: BTreeMap<u32, (u32, f32)>,
    default_width: f32,
    /// Of widths, in ems.
    unit: f32,
}

enum Codes {
    /// One byte each, with these meanings.
    Simple(Vec<String>),
    /// Up to four bytes each. They stand for numbers in a collection of characters, which may be a known one.
    Composite { encoding: Box<CMap>, collection: Option<&'static CMap> },
}

pub struct Glyph {
    /// U+FFFD if the font does not say.
    pub text: String,
    /// In ems.
    pub width: f32,
    /// Word spacing applies to this code alone.
    pub is_byte_32: bool,
}

impl Font {
    pub fn new(document: &Document, font: &Dictionary) -> Font {
        let to_unicode = get(document, font, "ToUnicode").and_then(|map| cmap(document, map));
        let mut widths = BTreeMap::new();
        let each = |first: f32, widths: Vec<f32>| {
            (first as u32..u32::MAX).zip(widths).map(|(code, width)| (code, (code, width)))
        };
        let Some(Ok(descendant)) = list(document, font, "DescendantFonts").first().map(|one| one.as_dict()) else {
            widths.extend(each(
                number(document, font, "FirstChar").unwrap_or(0.0),
                numbers(list(document, font, "Widths")),
            ));
            let unit = numbers(list(document, font, "FontMatrix")).first().copied().unwrap_or(0.001);
            return Font {
                to_unicode,
                codes: Codes::Simple(meanings(document, font)),
                widths,
                default_width: USUAL_WIDTH,
                unit,
            };
        };
        let mut entries = list(document, descendant, "W").into_iter();
        while let (Some(Ok(first)), Some(next)) = (entries.next().map(Object::as_float), entries.next()) {
            match (next, next.as_float()) {
                (Object::Array(run), _) => widths.extend(each(first, numbers(run))),
                (_, Ok(last)) => {
                    widths.extend(numbers(entries.next()).iter().map(|width| (first as u32, (last as u32, *width))))
                }
                _ => break,
            }
        }
        let encoding = Box::new(
            get(document, font, "Encoding").and_then(|map| cmap(document, map)).unwrap_or_else(CMap::identity_h),
        );
        let ordering = inner(document, descendant, "CIDSystemInfo")
            .and_then(|info| get(document, info, "Ordering")?.as_str().ok());
        let declared = CidFamily::from_registry_ordering(b"Adobe", ordering.unwrap_or_default());
        let implied = encoding.metadata().character_collection.as_ref().and_then(|known| collection(&known.family));
        let codes = Codes::Composite { collection: implied.or_else(|| collection(&declared)), encoding };
        Font {
            to_unicode,
            codes,
            widths,
            default_width: number(document, descendant, "DW").unwrap_or(1000.0),
            unit: 0.001,
        }
    }

    pub fn is_vertical(&self) -> bool {
        matches!(&self.codes, Codes::Composite { encoding, .. } if encoding.metadata().writing_mode == Some(WritingMode::Vertical))
    }

    pub fn knows_widths(&self) -> bool {
        !self.widths.is_empty() || matches!(self.codes, Codes::Composite { .. })
    }

    pub fn glyphs(&self, mut bytes: &[u8]) -> Vec<Glyph> {
        let mut glyphs = Vec::new();
        while !bytes.is_empty() {
            let code = |length: usize| bytes.iter().take(length).fold(0, |code, byte| code << 8 | u32::from(*byte));
            let (length, id, meaning) = match &self.codes {
                Codes::Simple(meanings) => (1, code(1), meanings.get(usize::from(bytes[0])).cloned()),
                Codes::Composite { encoding, collection } => {
                    let found = (1..=bytes.len().min(4))
                        .find_map(|length| Some((length, encoding.lookup_cid_code(code(length), length as u8)?)));
                    let (length, id) = found.unwrap_or((2, 0));
                    let is_unicode = encoding.metadata().name.as_ref().is_some_and(|name| name.starts_with(b"Uni"));
                    let itself = char::from_u32(code(length)).filter(|_| is_unicode && length == 2).map(String::from);
                    (length, id, itself.or_else(|| look_up(*collection, id)))
                }
            };
            // Some maps say that the codes are Unicode already.
            let identical =
                || char::from_u32(self.to_unicode.as_ref()?.lookup_cid_code(code(length), 2)?).map(String::from);
            let text = look_up(self.to_unicode.as_ref(), code(length))
                .or(meaning)
                .or_else(identical)
                .filter(|text| !text.is_empty());
            let width = self.widths.range(..=id).next_back().filter(|(_, (last, _))| id <= *last);
            glyphs.push(Glyph {
                text: text.unwrap_or_else(|| char::REPLACEMENT_CHARACTER.into()),
                width: if self.is_vertical() {
                    1.0
                } else {
                    width.map_or(self.default_width, |(_, (_, width))| *width) * self.unit
                },
                is_byte_32: length == 1 && bytes[0] == 32,
            });
            bytes = bytes.get(length..).unwrap_or_default();
        }
        glyphs
    }
}

fn look_up(cmap: Option<&CMap>, code: u32) -> Option<String> {
    match cmap?.lookup_bf_string(code)? {
        BfString::Char('\0') => None,
        BfString::Char(letter) => Some(letter.into()),
        BfString::String(text) => Some(text),
    }
}

fn predefined(name: CMapName) -> Option<CMap> {
    match name {
        CMapName::IdentityH => Some(CMap::identity_h()),
        CMapName::IdentityV => Some(CMap::identity_v()),
        name => CMap::parse(load_embedded(name)?, load_embedded),
    }
}

fn cmap(document: &Document, object: &Object) -> Option<CMap> {
    match object {
        Object::Name(name) => predefined(CMapName::from_bytes(name)),
        stream => CMap::parse(&unpack(document, stream).ok()?, load_embedded),
    }
}

fn collection(family: &CidFamily) -> Option<&'static CMap> {
    static SIMPLIFIED: LazyLock<Option<CMap>> = LazyLock::new(|| predefined(CMapName::AdobeGb1Ucs2));
    static TRADITIONAL: LazyLock<Option<CMap>> = LazyLock::new(|| predefined(CMapName::AdobeCns1Ucs2));
    static JAPANESE: LazyLock<Option<CMap>> = LazyLock::new(|| predefined(CMapName::AdobeJapan1Ucs2));
    static KOREAN: LazyLock<Option<CMap>> = LazyLock::new(|| predefined(CMapName::AdobeKorea1Ucs2));
    match family {
        CidFamily::AdobeGB1 => SIMPLIFIED.as_ref(),
        CidFamily::AdobeCNS1 => TRADITIONAL.as_ref(),
        CidFamily::AdobeJapan1 => JAPANESE.as_ref(),
        CidFamily::AdobeKorea1 => KOREAN.as_ref(),
        _ => None,
    }
}

/// What each byte of a simple font means by its encoding. lopdf holds the tables, but would put a Latin letter for
/// whatever it does not know, so it is asked about one thing at a time.
fn meanings(document: &Document, font: &Dictionary) -> Vec<String> {
    let decode = |encoding: Object, codes: std::ops::RangeInclusive<u8>| -> Vec<String> {
        let font = dictionary! { "Type" => "Font", "Encoding" => encoding };
        let encoding = font.get_font_encoding(document).ok();
        codes
            .map(|code| encoding.as_ref().and_then(|known| known.bytes_to_string(&[code]).ok()).unwrap_or_default())
            .collect()
    };
    let custom = inner(document, font, "Encoding");
    let is_latin = matches!(name(document, font, "Subtype"), b"Type1" | b"MMType1")
        && !matches!(name(document, font, "BaseFont"), b"Symbol" | b"ZapfDingbats");
    let mut meanings =
        match custom.map_or(name(document, font, "Encoding"), |custom| name(document, custom, "BaseEncoding")) {
            b"" if is_latin => decode("StandardEncoding".into(), 0..=255),
            b"" => vec![String::new(); 256],
            base => decode(Object::Name(base.to_vec()), 0..=255),
        };
    let mut code = 0;
    for entry in custom.map(|custom| list(document, custom, "Differences")).unwrap_or_default() {
        if let Ok(next) = entry.as_i64() {
            code = next as usize;
        } else if let Some(meaning) = meanings.get_mut(code) {
            *meaning = decode(dictionary! { "Differences" => vec![0.into(), entry.clone()] }.into(), 0..=0).concat();
            code += 1;
        }
    }
    meanings
}
