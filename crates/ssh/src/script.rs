//! A script and its values, in the forms in which they are sent, shown and judged.

use std::collections::BTreeMap;

use lingshu_core::excerpt;
use lingshu_gate::Failure;

/// With its values. Linux takes no variable of more than 128 KiB.
const MOST_BYTES: usize = 100 << 10;
const MOST_FILLED_BYTES: usize = 4 << 20;

pub struct Script {
    text: String,
    variables: BTreeMap<String, String>,
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

impl Script {
    pub fn new(text: &str, variables: BTreeMap<String, String>) -> Result<Script, Failure> {
        // The names that steer a shell, such as PATH and BASH_ENV, are all in capitals.
        let is_name = |name: &str| name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_in_name);
        if let Some(name) = variables.keys().find(|name| !is_name(name)) {
            return Err(Failure::permanent(format!(
                "`{}` cannot be a variable's name. Begin with a small letter, and use only letters, digits and _",
                excerpt(name)
            )));
        }
        let script = Script { text: text.replace("\r\n", "\n"), variables };
        let written = script.written();
        if written.len() > MOST_BYTES {
            let limit = MOST_BYTES >> 10;
            return Err(Failure::permanent(format!("the command and its variables are past the limit of {limit} KiB")));
        }
        if written.contains('\0') {
            return Err(Failure::permanent("the command or a variable holds a NUL character, which no shell can take"));
        }
        Ok(script)
    }

    /// Exactly what the host's shell is given to run.
    pub fn written(&self) -> String {
        let export = |(name, value): (&String, &String)| ["export", &format!("{name}={}\n", quote(value))].join(" ");
        String::from_iter(self.variables.iter().map(export)) + &self.text
    }

    pub(crate) fn supervised(&self) -> String {
        include_str!("supervisor.sh").replace("@SCRIPT@", &quote(&self.written()))
    }

    /// The text as it is, since a value could hide its words, and again with each `$name` and
    /// `${name}` replaced by its value. It is only ever judged, never run.
    pub fn to_judge(&self) -> Result<String, Failure> {
        let mut pieces = self.text.split('$');
        let mut filled = [&self.text, pieces.next().unwrap_or_default()].join("\n\n");
        for piece in pieces {
            let inner = piece.strip_prefix('{').unwrap_or(piece);
            let (name, rest) = inner.split_at(inner.find(|c| !is_in_name(c)).unwrap_or(inner.len()));
            let rest = if piece.starts_with('{') { rest.split_once('}').map_or(rest, |(_, rest)| rest) } else { rest };
            match self.variables.get(name) {
                Some(value) => filled.extend([value.as_str(), rest]),
                None => filled.extend(["$", piece]),
            }
            if filled.len() > MOST_FILLED_BYTES {
                let limit = MOST_FILLED_BYTES >> 20;
                return Err(Failure::permanent(format!(
                    "with its values, the command is past the limit of {limit} MiB"
                )));
            }
        }
        Ok(filled)
    }
}
