//! Bytes that sort as their cells should: numbers, then dates, then text, and blanks always last.

use pinyin::ToPinyin;

use super::meaning::quantity;
use super::{Amount, Moment};
use crate::Cell;
use crate::formats::{dates, units};

const NUMBER: u8 = 1;
const MOMENT: u8 = 2;
const TEXT: u8 = 3;
const BLANK: u8 = 0xff;

// Within text.
const END: u8 = 0;
const DIGITS: u8 = 1;
const LETTER: u8 = 2;
const HAN: u8 = 3;

/// Appends to `key`. What one cell gives is never the start of what another gives.
pub fn write_order(key: &mut Vec<u8>, cell: &Cell, is_descending: bool) {
    if cell.is_blank() {
        return key.push(BLANK);
    }
    let start = key.len();
    if let Some(amount) = Amount::of(cell) {
        write_number(key, &amount);
    } else if let Some(moment) = Moment::of(cell) {
        key.push(MOMENT);
        key.extend((moment.instant() ^ i128::MIN).to_be_bytes());
    } else {
        let text = cell.text();
        write_text(key, dates::in_figures(text.trim()).as_deref().unwrap_or(text.trim()));
    }
    if is_descending {
        key[start..].iter_mut().for_each(|byte| *byte = !*byte);
    }
}

/// The nearest float and then what that misses by, which together tell 30 digits apart.
fn write_number(key: &mut Vec<u8>, amount: &Amount) {
    let nearest = amount.float().clamp(f64::MIN, f64::MAX);
    let missed = match amount {
        Amount::Small(_) => 0.0,
        Amount::Big(exact) => Amount::Big(exact - Amount::Small(nearest).decimal()).float(),
    };
    key.push(NUMBER);
    write_float(key, nearest);
    write_float(key, missed);
}

fn write_float(key: &mut Vec<u8>, float: f64) {
    let bits = (float + 0.0).to_bits();
    key.extend(if bits >> 63 == 1 { !bits } else { bits | 1 << 63 }.to_be_bytes());
}

/// With its sign and decimals in `-2.5℃`, but not in the heading `2.10 Scope`.
fn leading_number(text: &str) -> Option<f64> {
    if !text.starts_with(|c| matches!(c, '0'..='9' | '-' | '−' | '+')) {
        return None;
    }
    let is_measured = |unit: &str| !unit.starts_with(' ') || units::is_unit(&unit.trim().to_lowercase());
    match quantity(text) {
        Some((amount, unit)) if is_measured(unit) || !text.contains('.') || amount.float() < 0.0 => {
            Some(amount.float())
        }
        _ => text[..text.bytes().take_while(u8::is_ascii_digit).count()].parse().ok(),
    }
}

/// Without regard to case, with Chinese by its pinyin, and with `pump 2` before `pump 10`.
fn write_text(key: &mut Vec<u8>, mut text: &str) {
    key.push(TEXT);
    if let Some(number) = leading_number(text) {
        key.push(DIGITS);
        write_float(key, number);
    }
    while let Some(first) = text.chars().next() {
        let mut length = first.len_utf8();
        if first.is_ascii_digit() {
            length = text.bytes().take_while(u8::is_ascii_digit).count();
            let digits = text[..length].trim_start_matches('0');
            key.push(DIGITS);
            key.extend((digits.len() as u32).to_be_bytes());
            key.extend(digits.bytes());
        } else if let Some(sound) = first.to_pinyin() {
            key.push(HAN);
            key.extend(sound.with_tone_num_end().bytes().chain([END]).chain(text[..length].bytes()));
        } else {
            key.push(LETTER);
            key.extend(first.to_lowercase().next().unwrap_or(first).encode_utf8(&mut [0; 4]).bytes());
        }
        text = &text[length..];
    }
    key.push(END);
}
