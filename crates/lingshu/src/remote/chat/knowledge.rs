//! `/knowledge`, and the sources under an answer.

use std::path::Path;

use anyhow::{Context, Result, bail};
use lingshu_core::suggest;
use reqwest::multipart::{Form, Part};
use serde_json::{Value, json};

use crate::BadInput;
use crate::output::{self, harmless, text};
use crate::remote::client::Client;

const HELP: &str = "/knowledge lists the collections. /knowledge search WORDS searches them, /knowledge add FILE \
    [to COLLECTION] adds a file, and /knowledge NUMBER shows that source of the last answer.";
const GLANCE: std::time::Duration = std::time::Duration::from_millis(100);

/// `sources` are those of the last answer.
pub async fn command(client: &Client, line: &str, sources: &[Value]) -> Result<()> {
    match line.split_once(char::is_whitespace).map_or((line, ""), |(verb, rest)| (verb, rest.trim())) {
        ("", _) => {
            let columns =
                [("COLLECTION", "/name"), ("DOCUMENTS", "/documents"), ("PENDING", "/pending"), ("FAILED", "/failed")];
            output::table(&client.list("/knowledge", &[], usize::MAX).await?, &columns)?;
            eprintln!("{HELP}");
            Ok(())
        }
        ("search", query) if !query.is_empty() => search(client, query).await,
        ("add", what) if !what.is_empty() => add(client, what).await,
        (number, "") if number.parse::<u32>().is_ok() => {
            let source = sources.iter().find(|source| text(&source["number"]) == number);
            show(client, source.ok_or_else(|| BadInput(format!("the last answer has no source {number}")))?)
        }
        _ => bail!(BadInput(HELP.to_owned())),
    }
}

/// Its document, and the address of the page that opens it.
fn place(client: &Client, passage: &Value) -> String {
    let [name, collection, document, position] =
        ["document", "collection_id", "document_id", "position"].map(|key| text(&passage[key]));
    format!("{name}  {}/#/knowledge/{collection}?document={document}&passage={position}", client.server)
}

pub fn source_line(client: &Client, source: &Value) -> String {
    format!("[{}] {}", source["number"], place(client, source))
}

fn show(client: &Client, passage: &Value) -> Result<()> {
    output::result(&format!("{}\n{}\n", place(client, passage), harmless(passage["text"].as_str().unwrap_or_default())))
}

fn warn_if_keyword_only(answer: &Value) {
    if answer["keyword_only"].is_string() {
        eprintln!("Only keywords count while the embedding model is not serving: {}", text(&answer["keyword_only"]));
    }
}

async fn search(client: &Client, query: &str) -> Result<()> {
    let found = client.post("/knowledge/search", &json!({"query": query})).await?;
    warn_if_keyword_only(&found);
    match found["items"].as_array().filter(|items| !items.is_empty()) {
        Some(items) => items.iter().try_for_each(|item| show(client, item)),
        None => {
            eprintln!("Nothing was found.");
            Ok(())
        }
    }
}

/// It waits until the document can be searched.
async fn add(client: &Client, what: &str) -> Result<()> {
    // A terminal puts quotes around a file that is dragged into it.
    let unquoted = |text: &str| text.trim().trim_matches(['"', '\'']).to_owned();
    let (path, name) = match what.rsplit_once(" to ").filter(|_| !Path::new(&unquoted(what)).is_file()) {
        Some((path, name)) => (unquoted(path), Some(unquoted(name))),
        None => (unquoted(what), None),
    };
    let unreadable = |error| BadInput(format!("{path} cannot be read: {error}"));
    if std::fs::metadata(&path).map_err(unreadable)?.len() > lingshu_app::MOST_DOCUMENT_BYTES as u64 {
        bail!(BadInput(lingshu_app::document_too_large().detail));
    }
    let file_name = Path::new(&path).file_name().context("that is no file")?.to_string_lossy().into_owned();
    let file = Part::bytes(std::fs::read(&path).map_err(unreadable)?).file_name(file_name);
    let documents = format!("/knowledge/{}/documents", collection(client, name.as_deref()).await?);
    let mut document = client.upload(&documents, Form::new().part("file", file)).await?;
    while document["status"] != "ready" {
        if document["status"] == "failed" {
            bail!("{path}: {}", text(&document["error"]));
        }
        tokio::time::sleep(GLANCE).await;
        document = client.get(&format!("{documents}/{}", text(&document["id"]))).await?;
    }
    document["warnings"].as_array().into_iter().flatten().for_each(|warning| eprintln!("{}", text(warning)));
    warn_if_keyword_only(&document);
    eprintln!("{} is ready. Passages: {}", text(&document["name"]), document["passages"]);
    Ok(())
}

/// The id of the one that is named, or else of the only one. A space that has none is given its first.
async fn collection(client: &Client, name: Option<&str>) -> Result<String> {
    let all = client.list("/knowledge", &[], usize::MAX).await?;
    let names = || all.iter().filter_map(|one| one["name"].as_str());
    let chosen = match (name, &all[..]) {
        (name, []) => client.post("/knowledge", &json!({"name": name.unwrap_or("Documents")})).await?,
        (None, [only]) => only.clone(),
        (None, _) => bail!(BadInput(format!("say which collection with `to`: {}", Vec::from_iter(names()).join(", ")))),
        (Some(name), _) => {
            let unknown = || BadInput(format!("there is no collection `{name}`. {}", suggest(name, names())));
            all.iter().find(|one| one["name"] == name).ok_or_else(unknown)?.clone()
        }
    };
    Ok(text(&chosen["id"]))
}
