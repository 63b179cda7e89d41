//! The most that a step can reach, read from its arguments as they are written. An importer consents to this, and
//! the step is then fenced in to it.

use std::sync::Arc;

use lingshu_core::Field;
use lingshu_net::{HostPattern, Url};
use serde_json::Value;

use super::arguments::ArgumentTests;
use super::check::Check;
use super::fence::hosts_of;
use super::{Action, Fence, Names, RuleTarget};
use crate::{Connection, Group};

#[derive(Debug, Default, PartialEq)]
pub struct Bounds {
    /// Besides those of its connection. None if the step takes no address.
    pub hosts: Option<Vec<String>>,
    pub paths: Vec<BoundedPath>,
}

#[derive(Debug, PartialEq)]
pub struct BoundedPath {
    /// The argument that holds it.
    pub key: String,
    pub pattern: String,
    pub is_output: bool,
}

impl Bounds {
    /// Every host, or every file.
    pub const ANY: &str = "*";

    /// `schema` is the skill's.
    pub fn of(skill: &str, schema: &Value, written: &Value) -> Bounds {
        let mut bounds = Bounds::default();
        for (key, value) in written.as_object().into_iter().flatten() {
            let property = &schema["properties"][key];
            if property["x-template"] == "url" {
                let host = host_in(value.as_str().unwrap_or_default());
                // Through a connection, what is computed is a path.
                let host = host.filter(|host| host != Bounds::ANY || !is_certain(&written["connection"]));
                bounds.hosts.get_or_insert_default().extend(host);
            }
            bounds.gather_paths(key, property, value);
        }
        if skill == "file.list" {
            bounds.add_path("path", written["path"].as_str().unwrap_or_default(), false);
        }
        bounds
    }

    fn gather_paths(&mut self, key: &str, schema: &Value, value: &Value) {
        match (value, schema["x-widget"].as_str()) {
            (Value::String(text), Some(widget @ ("file" | "path"))) => self.add_path(key, text, widget == "path"),
            (Value::String(_), _) if holds_files(schema) => self.add_path(key, "", false),
            (Value::Array(items), widget) => {
                let schema = if widget.is_some() { schema } else { &schema["items"] };
                items.iter().for_each(|item| self.gather_paths(key, schema, item));
            }
            (Value::Object(keys), _) => {
                keys.iter().for_each(|(inner, value)| self.gather_paths(key, &schema["properties"][inner], value));
            }
            _ => {}
        }
    }

    fn add_path(&mut self, key: &str, written: &str, is_output: bool) {
        self.paths.push(BoundedPath { key: key.to_owned(), pattern: Bounds::pattern(written), is_output });
    }

    /// What a written path can come to.
    pub fn pattern(written: &str) -> String {
        let fixed = fixed_start(written);
        let text = if fixed == written { fixed.trim().to_owned() } else { format!("{fixed}*") };
        let mut parts = Vec::from_iter(text.split(['/', '\\']).filter(|part| !["", "."].contains(part)));
        parts.pop_if(|last| *last == Bounds::ANY);
        if parts.is_empty() || parts.contains(&"..") { Bounds::ANY.to_owned() } else { parts.join("/") }
    }
}

/// What comes before the first template.
fn fixed_start(text: &str) -> &str {
    &text[..["{{", "{%"].into_iter().filter_map(|opening| text.find(opening)).min().unwrap_or(text.len())]
}

fn is_certain(connection: &Value) -> bool {
    connection.as_str().is_some_and(|name| fixed_start(name) == name)
}

fn holds_files(schema: &Value) -> bool {
    let mut parts = schema["properties"].as_object().into_iter().flat_map(|keys| keys.values());
    schema["x-widget"] == "file" || schema.get("items").is_some_and(holds_files) || parts.any(holds_files)
}

/// None for a path that is added to a connection's address.
fn host_in(written: &str) -> Option<String> {
    let fixed = fixed_start(written);
    let is_settled = fixed == written || fixed.rsplit("://").next().is_some_and(|rest| rest.contains(['/', '?']));
    match Url::parse(fixed.trim()).ok().filter(|url| url.has_host()) {
        Some(url) if is_settled => {
            Some(format!("{}{}", url.host_str()?, url.port().map(|port| format!(":{port}")).unwrap_or_default()))
        }
        _ if fixed == written => None,
        _ => Some(Bounds::ANY.to_owned()),
    }
}

impl Fence {
    /// Denies whatever lies beyond `bounds` too. `connections` are those that the call names.
    pub fn keep_within(&mut self, skill: &str, bounds: Bounds, connections: &[Arc<Connection>]) {
        let all = || Some(Names::One(Bounds::ANY.to_owned()));
        if let Some(mut hosts) = bounds.hosts {
            for connection in connections {
                // It may log in at another host.
                let login = connection.config["token_url"].as_str().and_then(host_in);
                let own = hosts_of(connection).into_iter();
                hosts.extend(own.map(|(host, _)| host).chain(login));
            }
            hosts.retain(|host| host.parse::<HostPattern>().is_ok());
            self.deny(RuleTarget { host: all(), ..RuleTarget::default() }, hosts);
        }
        // A program can open any file, which its right says.
        if !bounds.paths.is_empty() && Group::of(skill) != Group::Code {
            let paths = bounds.paths.into_iter().map(|path| path.pattern).collect();
            self.deny(RuleTarget { path: all(), ..RuleTarget::default() }, paths);
        }
    }

    fn deny(&mut self, target: RuleTarget, except: Vec<String>) {
        if except.iter().any(|name| name == Bounds::ANY) {
            return;
        }
        let check = |except| {
            let target = RuleTarget { except, ..target.clone() };
            Check::new((Action::Deny, &target), &Arc::default(), &mut ArgumentTests::default(), &Field::default())
        };
        // An exception that cannot be read lets nothing through.
        Arc::make_mut(&mut self.0).extend(check(Some(Names::Many(except))).or_else(|_| check(None)).map(Arc::new));
    }
}
