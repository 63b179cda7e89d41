//! The reference pages are made from the schemas. `LINGSHU_WRITE_DOCS=1` writes them anew.

use std::fmt::Write;
use std::path::Path;

use lingshu_app::Bilingual;
use serde_json::Value;

use crate::support::Server;

const NOTE: &str = "Generated from the schemas, by `LINGSHU_WRITE_DOCS=1 cargo test --test product reference`.";

fn heading(name: &str, title: Bilingual, description: Bilingual) -> String {
    format!("\n## {name}\n\n**{} · {}.** {}\n", title.en, title.zh, description.en)
}

fn kind(property: &Value) -> String {
    let words = |value: &Value| match value {
        Value::Array(all) => Vec::from_iter(all.iter().filter_map(Value::as_str).map(str::to_owned)),
        one => Vec::from_iter(one.as_str().map(str::to_owned)),
    };
    let types = Vec::from_iter(words(&property["type"]).into_iter().filter(|name| name != "null")).join(" or ");
    match property["x-widget"].as_str() {
        Some("rows") => "table".to_owned(),
        Some("connection") => format!("connection ({})", words(&property["x-kind"]).join(", ")),
        _ if property["enum"].is_array() => format!("`{}`", words(&property["enum"]).join("`, `")),
        _ if types == "array" => format!("list of {}", kind(&property["items"])),
        _ if types.is_empty() => "any".to_owned(),
        _ => types,
    }
}

fn rows(schema: &Value, prefix: &str, page: &mut String) {
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        let is_required = schema["required"].as_array().is_some_and(|all| all.iter().any(|name| name == key));
        let [en, zh] = ["en", "zh"].map(|language| property["x-label"][language].as_str().expect(key));
        let mut meaning = property["description"].as_str().unwrap_or_default().replace('\n', " ").replace('|', "\\|");
        if let default @ (Value::String(_) | Value::Number(_) | Value::Bool(true)) = &property["default"] {
            write!(meaning, " Default: `{default}`.").unwrap();
        }
        let (mark, kind, meaning) = (if is_required { "" } else { "?" }, kind(property), meaning.trim());
        writeln!(page, "| `{prefix}{key}`{mark} | {en} · {zh} | {kind} | {meaning} |").unwrap();
        rows(property, &format!("{prefix}{key}."), page);
        rows(&property["items"], &format!("{prefix}{key}[]."), page);
    }
}

fn table(schema: &Value) -> String {
    assert_eq!(schema["additionalProperties"], false, "{schema}");
    assert_eq!(lingshu_core::Schema::new(schema.clone()).err(), None);
    let mut lines = String::new();
    rows(schema, "", &mut lines);
    if lines.is_empty() { lines } else { format!("\n| Key | In forms | Type | Meaning |\n|---|---|---|---|\n{lines}") }
}

fn check(name: &str, page: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference").join(name);
    if std::env::var_os("LINGSHU_WRITE_DOCS").is_some() {
        std::fs::write(&path, page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "{name} is out of date. {NOTE}");
}

#[tokio::test]
async fn the_reference_of_skills_is_current() {
    let mut page = format!(
        "# Skill reference\n\n{NOTE}\nOptional keys are marked with `?`. An effect is the strongest that a call can have. \
         [Skills](../skills.md) tells how they behave.\n"
    );
    for entry in Server::new().await.app.engine.registry.entries() {
        let spec = &entry.spec;
        page += &heading(spec.name, spec.title.into(), spec.description.into());
        writeln!(page, "Effect: {}.", spec.effect).unwrap();
        page += &table(entry.schema.json());
        let outputs = Vec::from_iter(spec.outputs.iter().map(|[key, en, zh]| format!("`{key}` ({en} · {zh})")));
        if !outputs.is_empty() {
            writeln!(page, "\nOutput: {}.", outputs.join(", ")).unwrap();
        }
    }
    check("skills.md", &page);
}

#[tokio::test]
async fn the_reference_of_connections_is_current() {
    let mut page =
        format!("# Connection reference\n\n{NOTE}\nThe keys are those of `config`, and `?` marks an optional one.\n");
    for kind in Server::new().await.app.connection_kinds().items {
        page += &heading(kind.kind, kind.title, kind.description);
        page += &table(&kind.schema);
        writeln!(page, "\n`secret`: {}. {}", kind.secret.label.en, kind.secret.help.en).unwrap();
    }
    check("connections.md", &page);
}
