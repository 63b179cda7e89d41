//! What a form needs to know about a property, as `x-` annotations in its schema:
//! `#[schemars(transform = label("Address", "网址").advanced())]`.

use schemars::Schema;
use schemars::transform::Transform;
use serde_json::{Map, Value, json};

pub struct Hints(Map<String, Value>);

/// The control for a property whose type does not say enough.
#[derive(serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Widget {
    Connection,
    /// One that exists.
    File,
    /// A file to write.
    Path,
    Task,
    Agent,
    Pack,
    /// A file of the step's `pack`.
    #[serde(rename = "pack_file")]
    PackFile,
    #[serde(rename = "pack_script")]
    PackScript,
    /// Of documents to search in.
    Collection,
    /// Many lines.
    Text,
    Sql,
    /// A table of the step's `connection`.
    #[serde(rename = "sql_table")]
    SqlTable,
    /// Many lines, in letters of one width.
    Code,
    /// A list of any values, one to a line.
    Lines,
    Duration,
    /// Names with their values.
    Pairs,
    Json,
    /// A column of the step's `rows`, or a list of them.
    Column,
    /// Hidden as it is typed.
    Password,
}

pub fn label(en: &str, zh: &str) -> Hints {
    Hints(Map::new()).with("x-label", json!({"en": en, "zh": zh}))
}

impl Hints {
    /// Shows the property's doc comment to people, with this as its Chinese.
    pub fn help(self, zh: &str) -> Hints {
        self.with("x-help", json!({"en": null, "zh": zh}))
    }

    pub fn example(self, placeholder: &str) -> Hints {
        self.with("x-example", placeholder.into())
    }

    pub fn advanced(self) -> Hints {
        self.with("x-advanced", true.into())
    }

    /// Each is a value with its English and its Chinese.
    pub fn choices(self, choices: &[[&str; 3]]) -> Hints {
        self.with("x-choices", choices.iter().map(|[value, en, zh]| (*value, json!({"en": en, "zh": zh}))).collect())
    }

    pub fn widget(self, widget: Widget) -> Hints {
        self.with("x-widget", json!(widget))
    }

    /// A file to write, in place of any that has its name.
    pub fn replaced(self) -> Hints {
        self.widget(Widget::Path).with("x-replaces", true.into())
    }

    /// A file that exists: in the space, or in the step's `connection` if it names one.
    pub fn file_at_location(self) -> Hints {
        self.widget(Widget::File).with("x-in", "connection".into())
    }

    pub fn connection(self, kind: &str) -> Hints {
        self.widget(Widget::Connection).with("x-kind", kind.into())
    }

    /// One of any of these kinds.
    pub fn connections(self, kinds: &[&str]) -> Hints {
        self.widget(Widget::Connection).with("x-kind", kinds.into())
    }

    /// A column, or a list of them, of the table in the property `rows`.
    pub fn column_of(self, rows: &str) -> Hints {
        self.widget(Widget::Column).with("x-of", rows.into())
    }

    /// Values by name, for the placeholders of the file in the property `form`.
    pub fn values_for(self, form: &str) -> Hints {
        self.widget(Widget::Pairs).with("x-fills", form.into())
    }

    /// It matters only while the property `other` has this value, or another that was named for it.
    pub fn when(mut self, other: &str, value: &str) -> Hints {
        match &mut self.0.entry("x-when").or_insert(json!({}))[other] {
            none @ Value::Null => *none = value.into(),
            Value::Array(values) => values.push(value.into()),
            one => *one = json!([one, value]),
        }
        self
    }

    /// For a schema that is not derived.
    pub fn into_keywords(self) -> Map<String, Value> {
        self.0
    }

    fn with(mut self, key: &str, value: Value) -> Hints {
        self.0.insert(key.to_owned(), value);
        self
    }
}

impl Transform for Hints {
    fn transform(&mut self, schema: &mut Schema) {
        if let Some(help) = self.0.get_mut("x-help") {
            help["en"] = schema.get("description").and_then(Value::as_str).map(|en| en.replace('\n', " ")).into();
        }
        schema.ensure_object().extend(self.0.clone());
    }
}
