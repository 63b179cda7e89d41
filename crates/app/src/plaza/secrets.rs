//! What an author types straight into a listing is not rewritten, as a published document is, but refused.

use lingshu_template::{Choices, OutsideAuth, Private, RemovalReason, SlotNames, Template};
use serde_json::Value;

use crate::{Actor, App, Error, Result};

fn is_id(text: &str) -> bool {
    text.len() >= 16 && text.chars().all(|letter| letter.is_ascii_hexdigit() || letter == '-')
}

/// An agent's id looks like a key, but is none where the caller must log in as well.
fn without_ids(mut template: Template) -> Template {
    if let Some(outside) = template.outside.as_mut().filter(|outside| outside.auth != OutsideAuth::None) {
        outside.url = Vec::from_iter(outside.url.split('/').filter(|part| !is_id(part))).join("/");
        if let Value::Object(body) = &mut outside.example {
            body.retain(|key, _| key != "model" && !key.to_lowercase().ends_with("id"));
        }
    }
    template
}

impl App {
    pub(super) async fn refuse_secrets(&self, actor: &Actor, template: &Template) -> Result<()> {
        let stored = Private { secrets: self.stored_secrets(actor.space).await?, ..Private::default() };
        let searches = [
            (template.clone(), stored, RemovalReason::Secret),
            (without_ids(template.clone()), Private::default(), RemovalReason::Token),
        ];
        self.aside(move |engine| {
            for (template, private, why) in searches {
                let made =
                    template.without_private(private, SlotNames::new(), &Choices::default(), &engine.skills(&[]));
                if let Some(found) = made.map_err(Error::invalid)?.removed.into_iter().find(|it| it.why == why) {
                    let (message, remedy) =
                        ("this seems to hold a key or a password", "Take it out: everyone can read it.");
                    return Err(Error::bad_field(
                        found.field.0.trim_start_matches("outside."),
                        "secret",
                        message,
                        remedy,
                    ));
                }
            }
            Ok(())
        })
        .await
    }
}
