//! Goes through the lists of a JSON text, holding one item at a time.

use std::cell::Cell as Counter;
use std::fmt;
use std::io::{self, BufReader, Read};

use lingshu_gate::Failure;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::formats::record::LONGEST_ROW;
use crate::formats::text::Text;

/// Is shown a list's key at its start and with each item, and answers whether to go on.
type Visit<'a> = &'a mut dyn FnMut(&str, Option<&str>) -> Result<bool, Failure>;

pub fn each(text: &Text, is_lines: bool, visit: Visit) -> Result<(), Failure> {
    let (unvisited, mut stopped) = (Counter::new(0), None);
    let mut input = Deserializer::from_reader(BufReader::new(Metered(text.read()?, &unvisited)));
    let mut show = |key: &str, item: Option<&str>| {
        unvisited.set(0);
        let outcome = visit(key, item);
        outcome == Ok(true) || stopped.replace(outcome).is_some()
    };
    let parsed = if is_lines {
        show("", None);
        let items = input.into_iter::<Box<RawValue>>().map(|item| item.map(|item| show("", Some(item.get()))));
        items.take_while(|shown| !matches!(shown, Ok(false))).try_for_each(|shown| shown.map(drop))
    } else {
        Walk { key: String::new(), show: &mut show }.deserialize(&mut input).and_then(|()| input.end())
    };
    match (stopped, parsed) {
        (Some(outcome), _) => outcome.map(drop),
        (None, Ok(())) => Ok(()),
        (None, Err(_)) if unvisited.get() > LONGEST_ROW => {
            Err(Failure::permanent(format!("a row is over the limit of {} MiB", LONGEST_ROW >> 20)))
        }
        (None, Err(error)) => Err(Failure::permanent(format!("the JSON is broken: {error}"))),
    }
}

/// Fails once more than a row may hold has been read since the count was cleared.
struct Metered<'a, R>(R, &'a Counter<usize>);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        self.1.set(self.1.get() + read);
        if self.1.get() > LONGEST_ROW { Err(io::ErrorKind::InvalidData.into()) } else { Ok(read) }
    }
}

/// Goes through objects to the lists in them.
struct Walk<'a> {
    key: String,
    show: &'a mut dyn FnMut(&str, Option<&str>) -> bool,
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    pass_over!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn expecting(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut item: Option<Box<RawValue>> = None;
        while (self.show)(&self.key, item.as_deref().map(RawValue::get)) {
            item = items.next_element()?;
            if item.is_none() {
                return Ok(());
            }
        }
        Err(de::Error::custom("stopped"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            let key = if self.key.is_empty() { name } else { format!("{}.{name}", self.key) };
            fields.next_value_seed(Walk { key, show: &mut *self.show })?;
        }
        Ok(())
    }
}
