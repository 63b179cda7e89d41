//! The forms that values take, whichever database they come from.

use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_gate::Shelf;
use lingshu_table::Sink;
use serde_json::{Number, Value};
use sqlx::{Column, TypeInfo};

use crate::number;

pub fn table<C: Column>(shelf: &Shelf, columns: &[C]) -> Sink {
    let kind = |column: &C| match column.type_info().name() {
        "?" | "NULL" => "other".to_owned(),
        name => name.to_lowercase(),
    };
    Sink::new(shelf, columns.iter().map(|column| (column.name().to_owned(), kind(column))))
}

pub fn whole(number: impl ToString) -> Value {
    number::number_or_text(&number.to_string())
}

pub fn float(number: f64) -> Value {
    Number::from_f64(number).map_or_else(|| number.to_string().replace("inf", "Infinity").into(), Value::Number)
}

pub fn binary(bytes: &[u8]) -> Value {
    BASE64_STANDARD.encode(bytes).into()
}

/// Bytes that are not the UTF-8 that they claim to be are kept as binary.
pub fn text(bytes: &[u8]) -> Value {
    str::from_utf8(bytes).map_or_else(|_| binary(bytes), Value::from)
}
