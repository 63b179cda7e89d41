//! How a program calls an agent of the plaza, with a command that works as shown.

use lingshu_core::Id;
use lingshu_task::Language;
use lingshu_template::{Outside, OutsideAuth};
use serde_json::{Value, json};
use url::Url;

use super::using::not_an_agent;
use super::{AgentApi, ApiCall};
use crate::{Actor, App, Error, Result};

const OWN_KEY: &str = "LINGSHU_API_KEY";
const OUTSIDE_KEY: &str = "AGENT_API_KEY";
const WAIT_SECONDS: u32 = 600;

/// As one word to a POSIX shell, whatever it holds.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

impl ApiCall {
    /// `login` is a header up to its key, and the variable that holds the key.
    fn new(address: String, login: Option<(String, &str)>, example: Value, answer: &str) -> ApiCall {
        let mut lines = vec![format!("curl --silent --show-error --globoff {}", quoted(&address))];
        lines.extend(login.iter().map(|(header, variable)| format!("-H {}\"${variable}\"", quoted(header))));
        lines.push("-H 'Content-Type: application/json'".to_owned());
        lines.push(format!("--data-raw {}", quoted(&example.to_string())));
        ApiCall {
            address,
            authentication: login.as_ref().map(|(header, variable)| format!("{header}${variable}")),
            key_variable: login.map(|(_, variable)| variable.to_owned()),
            example,
            answer: answer.to_owned(),
            curl: lines.join(" \\\n  "),
        }
    }

    fn of_provider(Outside { url, auth, header, example, answer, .. }: Outside) -> ApiCall {
        let login = match auth {
            OutsideAuth::None => None,
            OutsideAuth::Bearer => Some("Authorization: Bearer ".to_owned()),
            OutsideAuth::Header => header.map(|name| name + ": "),
        };
        ApiCall::new(url, login.map(|header| (header, OUTSIDE_KEY)), example, &answer)
    }
}

fn address_of(base: &str, actor: &Actor, id: Id) -> Result<String> {
    let url = Url::parse(base).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
        Error::bad_field("base", "bad_url", "this is not an http or https address", "Mend that value.")
    })?;
    let (origin, prefix) = (url.origin().ascii_serialization(), url.path().trim_end_matches('/'));
    let space = if actor.space == actor.user.space_id { String::new() } else { format!("&space={}", actor.space) };
    Ok(format!("{origin}{}/api/v1/templates/{id}/ask?wait={WAIT_SECONDS}{space}", prefix.trim_end_matches("/api/v1")))
}

impl App {
    /// `base` is where the actor reaches Lingshu.
    pub async fn listing_api(&self, actor: &Actor, id: Id, base: &str) -> Result<AgentApi> {
        let template = self.listed(actor, id, None).await?.template;
        if template.task.is_some() {
            return Err(not_an_agent());
        }
        let message = match self.language_for(actor) {
            Language::En => "What can you do for me?",
            Language::Zh => "你能帮我做什么？",
        };
        let login = Some(("Authorization: Bearer ".to_owned(), OWN_KEY));
        let own = ApiCall::new(address_of(base, actor, id)?, login, json!({"message": message}), "output.text");
        Ok(match template.outside {
            Some(outside) => AgentApi { call: ApiCall::of_provider(outside), through_lingshu: Some(own) },
            None => AgentApi { call: own, through_lingshu: None },
        })
    }
}
