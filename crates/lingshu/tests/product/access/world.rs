//! A space that holds one of everything, made as `furniture.txt` says. All of it bears a marker.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use lingshu_core::Id;
use serde_json::{Value, json};

use super::cases::{Case, lines_of};
use crate::support::model::{Model, call, say};
use crate::support::*;

/// In whatever the whole space may see.
pub const SHARED: &str = "zqshared";
/// In what only its owner may see.
pub const PERSONAL: &str = "zqpersonal";
/// In what nobody may see.
pub const SECRET: &str = "zqsecret";

pub struct World {
    pub server: Server,
    pub owner: Client,
    pub space: String,
    names: BTreeMap<String, String>,
    _folder: tempfile::TempDir,
}

impl World {
    pub async fn new(is_team: bool) -> World {
        let write = call("file_write", json!({"path": PERSONAL, "content": PERSONAL}));
        let (model, folder) = (Model::new([write, say("Done.")]).await, tempfile::tempdir().unwrap());
        let server = model.server(true).await;
        let owner = server.new_member("owner").await;
        let space = match is_team {
            true => owner.new_team("crew").await,
            false => text(&owner.get("/auth/me").await["space"]).to_owned(),
        };
        let names = [
            ("space", space.clone()),
            ("owner", owner.user_id().await),
            ("url", Mock::new().await.url),
            ("disk", folder.path().display().to_string()),
            ("password", PASSWORD.to_owned()),
        ];
        let names = BTreeMap::from(names.map(|(name, value)| (name.to_owned(), value)));
        let mut world = World { server, owner: owner.within(&space), space, names, _folder: folder };
        for [who, kept, method, path, body] in lines_of("furniture.txt") {
            if is_team || !who.starts_with("team") {
                world.furnish(who.ends_with("root"), &kept, &method, &path, &body).await;
            }
        }
        world
    }

    async fn furnish(&mut self, is_root: bool, kept: &str, method: &str, path: &str, body: &str) {
        let (client, path) = (if is_root { &self.server.admin } else { &self.owner }, self.fill(path));
        let (name, pointer) = kept.split_once('=').unwrap_or((kept, ""));
        let found = eventually(kept, async || {
            let response = client.request(method, &path).body(self.fill(body)).send().await.unwrap();
            let (status, answer) = (response.status(), response.text().await.unwrap());
            assert!(status.is_success(), "{method} {path}: {status} {answer}");
            let Ok(json) = serde_json::from_str::<Value>(&answer) else { return Some(answer) };
            let found = json.pointer(pointer).map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
            assert!(found.is_some() || method == "GET", "{method} {path}: no {pointer} in {answer}");
            found
        });
        let found = found.await;
        self.names.insert(name.to_owned(), found);
    }

    /// What this space does not have is an id that nothing has.
    fn named(&self, name: &str) -> String {
        self.names.get(name).cloned().unwrap_or_else(|| Id::generate().to_string())
    }

    fn fill(&self, text: &str) -> String {
        let mut pieces = text.split('$');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |filled, piece| {
            let end = piece.find(|letter: char| !letter.is_ascii_lowercase() && letter != '-').unwrap_or(piece.len());
            filled + &self.named(&piece[..end]) + &piece[end..]
        })
    }

    /// A parameter is filled by the furniture that the query gives for it, or else by that named after the word before it.
    fn address(&self, case: &Case) -> String {
        let (parts, mut query) = (Vec::from_iter(case.route.split('/')), Vec::from_iter(case.query.split('&')));
        let mut path = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let given = query.iter().position(|pair| pair.split_once('=').is_some_and(|(name, _)| name == *part));
            path.push(match given {
                Some(at) if part.starts_with('{') => query.remove(at)[part.len() + 1..].to_owned(),
                _ if part.starts_with('{') => format!("${}", parts[index - 1]),
                _ => (*part).to_owned(),
            });
        }
        self.fill(&format!("{}?{}", path.join("/"), query.join("&")))
    }

    /// The status and the body. Of an event stream, the body is what comes without a pause.
    pub async fn call(&self, client: &Client, case: &Case) -> (u16, String) {
        let is_outward = case.route == "/mcp" || case.route.starts_with("/v1/");
        let address = if is_outward { format!("/../..{}", self.address(case)) } else { self.address(case) };
        let request = client.request(&case.method, &address).header("content-type", "application/json");
        let request = request.header("accept", "application/json, text/event-stream");
        let mut response = request.body(self.fill(&case.body)).send().await.unwrap();
        let is_stream = response.headers().get("content-type").is_some_and(|kind| kind == "text/event-stream");
        let (pause, mut body) = (Duration::from_millis(if is_stream { 200 } else { 60_000 }), Vec::new());
        while let Ok(Ok(Some(piece))) = tokio::time::timeout(pause, response.chunk()).await {
            body.extend(piece);
        }
        (response.status().as_u16(), String::from_utf8_lossy(&body).into_owned())
    }

    /// Every row and file, once the background has come to rest. The audit log is left out, since it records refusals.
    pub async fn state(&self) -> BTreeSet<String> {
        let mut before = BTreeSet::new();
        loop {
            self.server.settle().await;
            self.server.app.engine.store.flush().await.unwrap();
            let mut now = self.server.app.engine.store.dump().await;
            now.retain(|row| !["audit", "node ", "tallies ", "rollups "].iter().any(|table| row.starts_with(table)));
            for folder in ["files", "blobs", "agents"] {
                add_files(&self.server.config.location.data.join(folder), &mut now);
            }
            if now == before {
                return now;
            }
            before = now;
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
    }
}

fn add_files(folder: &Path, all: &mut BTreeSet<String>) {
    for path in std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()) {
        all.insert(format!(
            "{} | {}",
            path.display(),
            String::from_utf8_lossy(&std::fs::read(&path).unwrap_or_default())
        ));
        add_files(&path, all);
    }
}
