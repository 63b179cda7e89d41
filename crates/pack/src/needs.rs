//! What a pack requires of the machine that it runs on.

use lingshu_core::excerpt;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::Result;

const MOST_NAMES: usize = 100;
const LONGEST_NAME: usize = 200;
/// The sandbox sets these itself.
const ALWAYS_SET: [&str; 5] = ["HOME", "LANG", "PACK_DIR", "PATH", "TMPDIR"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = PackNeedKind)]
pub enum NeedKind {
    Program,
    Variable,
    System,
    /// One of OpenClaw's, which Lingshu never has.
    Setting,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = PackNeed)]
pub struct Need {
    pub kind: NeedKind,
    /// Any one of them will do.
    pub names: Vec<String>,
}

impl Need {
    pub fn is_met(&self, has_program: impl Fn(&str) -> bool, has_variable: impl Fn(&str) -> bool) -> bool {
        self.names.iter().any(|name| match self.kind {
            NeedKind::Program => has_program(name),
            NeedKind::Variable => has_variable(name),
            NeedKind::System => match &*name.to_lowercase() {
                "darwin" => cfg!(target_os = "macos"),
                "win32" => cfg!(windows),
                other => other == std::env::consts::OS,
            },
            NeedKind::Setting => false,
        })
    }
}

impl std::fmt::Display for Need {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.names.join(" | "))
    }
}

/// Whether a connection may fill it.
pub fn is_variable_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && name.len() <= LONGEST_NAME
        && !ALWAYS_SET.contains(&name)
}

/// The needs that these parts of the front matter state, and every variable that they name.
pub(crate) fn read(places: &[&Value]) -> Result<(Vec<Need>, Vec<String>)> {
    use NeedKind::*;
    let (mut needs, mut variables) = (Vec::new(), Vec::new());
    for place in places {
        let requires = &place["requires"];
        let each = [(Program, &requires["bins"]), (Variable, &requires["env"]), (Variable, &place["envVars"])];
        for (kind, listed) in each.into_iter().chain([(Setting, &requires["config"])]) {
            needs.extend(names(listed, true).into_iter().map(|name| Need { kind, names: vec![name] }));
        }
        let any = [(Program, &requires["anyBins"]), (Variable, &requires["anyEnv"])];
        let systems = [(System, &place["os"]), (System, &requires["os"])];
        needs.extend(any.into_iter().chain(systems).map(|(kind, listed)| Need { kind, names: names(listed, true) }));
        let named =
            [&requires["env"], &requires["anyEnv"], &requires["primaryEnv"], &place["primaryEnv"], &place["envVars"]];
        variables.extend(named.into_iter().flat_map(|listed| names(listed, false)));
    }
    let is_given = |need: &Need| need.kind == Variable && need.names.iter().any(|name| ALWAYS_SET.contains(&&**name));
    needs.retain(|need| !need.names.is_empty() && !is_given(need));
    variables.retain(|name| !ALWAYS_SET.contains(&&**name));

    let all = Vec::from_iter(needs.iter().flat_map(|need| &need.names));
    if all.len().max(variables.len()) > MOST_NAMES || all.iter().any(|name| name.len() > LONGEST_NAME) {
        return Err(format!("SKILL.md may require at most {MOST_NAMES} things, each with a short name"));
    }
    if let Some(name) = variables.iter().find(|name| !is_variable_name(name)) {
        let name = excerpt(name);
        return Err(format!("`{name}` cannot name a variable. Use letters, digits and _"));
    }
    Ok((distinct(needs), distinct(variables)))
}

/// A list, or words with commas between. An item may also be `{name, required}`.
fn names(listed: &Value, only_required: bool) -> Vec<String> {
    match listed {
        Value::String(text) => {
            text.split([',', '，']).map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
        }
        Value::Array(items) => items.iter().flat_map(|item| names(item, only_required)).collect(),
        Value::Object(_) if only_required && (listed["required"] == false || listed["optional"] == true) => Vec::new(),
        Value::Object(keys) => match keys.get("name") {
            Some(name) => names(name, only_required),
            None => keys.keys().cloned().collect(),
        },
        _ => Vec::new(),
    }
}

fn distinct<T: PartialEq>(all: Vec<T>) -> Vec<T> {
    all.into_iter().fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}
