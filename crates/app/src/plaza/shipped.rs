//! The templates that come with Lingshu. Each file holds both languages: `«English¦中文»` within a text, or `en` and
//! `zh` for a whole one.

use lingshu_core::Id;
use lingshu_store::{Changes, SYSTEM_SPACE};
use lingshu_task::Language;
use lingshu_template::Template;
use serde_json::{Value, json};

use super::offering::{add_version, kind_of, new_listing};
use crate::{App, Error, Result};

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("shipped/", $name, ".yaml")))),*] };
}

/// A listing's id follows from its place here, so new ones go at the end. Raise a file's `revision` when it changes.
const FILES: &[(&str, &str)] = files![
    "equipment-readiness" "missed-inspections" "supplies-issued" "morning-briefing" "log-digest" "readings-alarm"
    "overdue-defects" "low-stock" "weekly-briefing" "incoming-documents" "maintenance-due" "backup-check" "fleet-fuel"
    "page-watch" "devices-online" "comments-digest" "table-analyst" "regulations-guide" "proofreader"
];
/// Ids count down from here, since lists put the higher first. No generated id is so low.
const FIRST_ID: i64 = 0xffff;

fn text_in(language: Language, text: &str) -> String {
    let mut pieces = text.split('«');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |said, piece| {
        let (pair, rest) = piece.split_once('»').unwrap_or((piece, ""));
        let (en, zh) = pair.split_once('¦').unwrap_or((pair, pair));
        said + if language == Language::Zh { zh } else { en } + rest
    })
}

fn in_language(language: Language, value: &Value) -> Value {
    match value {
        Value::String(text) => text_in(language, text).into(),
        Value::Array(items) => items.iter().map(|item| in_language(language, item)).collect(),
        Value::Object(pair) if pair.contains_key("en") => value[super::cards::code_of(language)].clone(),
        Value::Object(keys) => keys.iter().map(|(key, value)| (key.clone(), in_language(language, value))).collect(),
        other => other.clone(),
    }
}

/// In English and in Chinese.
fn read(name: &str, yaml: &str) -> Result<(Template, Template)> {
    let both: Value = lingshu_task::yaml::parse(yaml).map_err(Error::internal)?;
    let one = |language| -> Result<Template> {
        let mut json = in_language(language, &both);
        let (part, keys): (_, &[_]) = match json.get("task") {
            Some(_) => ("task", &["name", "description", "category"]),
            None => ("agent", &["name", "description"]),
        };
        for &key in keys {
            json[part][key] = json[key].clone();
        }
        json["contributor"] = json!(text_in(language, "«Lingshu¦灵枢»"));
        json["series"] = json!(format!("lingshu-{name}"));
        Ok(serde_json::from_value::<Template>(json)?.with_places())
    };
    Ok((one(Language::En)?, one(Language::Zh)?))
}

impl App {
    /// Once in a server's life, when the plazas are first needed. Uses, ratings and withdrawals outlast an upgrade.
    pub(super) async fn stock_plazas(&self) -> Result<()> {
        self.plaza.stocked.get_or_try_init(|| Box::pin(self.save_shipped())).await.copied()
    }

    async fn save_shipped(&self) -> Result<()> {
        let all = || FILES.iter().map(|(name, yaml)| read(name, yaml)).collect::<Result<Vec<_>>>();
        let all = tokio::task::spawn_blocking(all).await.map_err(Error::internal)??;
        let (now, mut changes) = (self.engine.now(), Changes::default());
        for (index, (english, chinese)) in all.into_iter().enumerate() {
            let id = Id(FIRST_ID - index as i64);
            let old = self.store.listing(id).await?;
            let mut row = old.unwrap_or_else(|| new_listing(id, SYSTEM_SPACE, kind_of(&english), None, now));
            let stored = self.store.listing_version(&row, row.version).await?;
            let shipped = (serde_json::to_string(&english)?, Some(serde_json::to_string(&chinese)?));
            if stored.map(|stored| (stored.document, stored.chinese_document)) != Some(shipped) {
                add_version(&mut row, &english, Some(&chinese), now, &mut changes)?;
            }
        }
        Ok(self.store.commit(changes).await?)
    }
}
