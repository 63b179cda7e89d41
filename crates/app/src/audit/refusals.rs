//! Requests that were turned away.

use std::net::IpAddr;

use lingshu_store::{AuditRow, SYSTEM_SPACE};

use super::server_entry;
use crate::{Actor, App, Error, Kind};

impl Error {
    /// The action as which the audit log records it, if it is a refusal.
    pub fn refusal(&self) -> Option<&'static str> {
        let is_about = |what| self.detail == Error::not_found(what).detail;
        match (self.kind, self.code) {
            (Kind::Forbidden, _) => Some("refused.request"),
            (Kind::NotFound, _) if is_about("space") || is_about("team") => Some("refused.space"),
            (_, "unauthenticated" | "bad_webhook") => Some("refused.token"),
            (_, "throttled") => Some("refused.login"),
            _ => None,
        }
    }
}

impl App {
    /// It goes to the log of the team that the actor is in, and otherwise to the server's.
    pub fn audit_refused_request(&self, actor: Option<&Actor>, address: Option<IpAddr>, action: &str, detail: &str) {
        self.engine.audit_refusal(match actor {
            Some(actor) if actor.space != actor.user.space_id => {
                self.audit_row(actor.space, actor, action, None, detail)
            }
            Some(actor) => self.audit_row(SYSTEM_SPACE, actor, action, None, detail),
            None => AuditRow {
                address: address.map(|address| address.to_string()),
                ..server_entry(action, None, detail, self.engine.now())
            },
        });
    }
}
