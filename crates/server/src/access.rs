//! What each route needs. One that is not listed reads if it is a `GET` and otherwise changes its space, and is closed
//! to auditors and to keys that are for some tasks only.

use axum::http::Method;
use lingshu_app::{Actor, Error, Kind, Result, out_of_scope};
use lingshu_core::KeyAccess::{self, Full, Read, Run};
use lingshu_core::Role;
use lingshu_core::TeamRole::{self, Admin, Editor, Viewer};

#[derive(Clone, Copy)]
pub struct Need {
    /// In the space of the request.
    pub role: TeamRole,
    /// Of a scoped key.
    pub access: KeyAccess,
    pub about: About,
}

#[derive(Clone, Copy, PartialEq)]
pub enum About {
    /// Tasks and their runs, which the use case holds to a key's `tasks`.
    Tasks,
    Space,
    /// More than one space, so it is closed to a key that names its spaces.
    Server,
    /// The audit log, which an auditor may read.
    Audit,
    /// The caller's own login, whatever space is named. A scoped key can only ask whose it is.
    Login,
    /// The same, but for auditors.
    Keys,
}

/// `None` is `read` for a `GET`, and otherwise `full`.
type Line = (TeamRole, Option<KeyAccess>, About, &'static [&'static str]);

/// The first match counts. A route without a method stands for all, and a final `*` for any rest.
const TABLE: &[Line] = &[
    (Viewer, None, About::Login, &["/auth/*"]),
    (Viewer, Some(Full), About::Keys, &["/api-keys*"]),
    (Viewer, None, About::Audit, &["/audit*"]),
    (Viewer, None, About::Tasks, &["GET /tasks", "GET /tasks/{id}", "GET /tasks/{id}/slots", "GET /runs*"]),
    (Editor, Some(Run), About::Tasks, &["/tasks/{id}/runs", "/runs/{id}/cancel", "/runs/{id}/resume", "/mcp"]),
    (
        Editor,
        Some(Run),
        About::Space,
        &["POST /conversations", "POST /conversations/{id}/messages", "/v1/chat/completions", "/templates/{id}/ask"],
    ),
    // These only read, though they take a body.
    (
        Viewer,
        Some(Read),
        About::Space,
        &[
            "/tasks/check",
            "/schedules/preview",
            "/knowledge/search",
            "/knowledge/{id}/search",
            "/agents/{id}/memory/search",
            "/agents/conflicts",
            "/souls/*",
            "/harness/guard/matches",
            "/templates/file/check",
        ],
    ),
    // These use a connection.
    (Editor, None, About::Space, &["/connections/{id}/tables", "/connections/{id}/columns", "/connections/{id}/test"]),
    (Editor, None, About::Space, &["/assistant"]),
    (Editor, Some(Full), About::Space, &["/terminals/*"]),
    (Editor, None, About::Space, &["/templates/{id}/import", "/templates/{id}/use", "/templates/file/import"]),
    // The use case says who may: these are about the caller, or about the space that their path or their row names.
    (Viewer, None, About::Space, &["/notifications*", "/teams/{id}*", "/templates*", "/releases*"]),
    (
        Viewer,
        None,
        About::Server,
        &[
            "/spaces",
            "/teams",
            "/people",
            "/invitations*",
            "/step-templates*",
            "/users*",
            "/settings*",
            "/sign-in*",
            "/server/*",
            "/calendars/*",
            "/rules/*",
            "POST /rules",
            "/models/budgets",
            "/models/engine/*",
        ],
    ),
    (Viewer, None, About::Space, &["GET *"]),
    (
        Admin,
        None,
        About::Space,
        &[
            "/connections*",
            "/mcp-servers*",
            "/hosts/{id}/trust",
            "/tasks/{id}/critical",
            "/packs/{id}/critical",
            "/apis/{id}/critical",
            "/packs/{id}/variables",
            "/harness/*",
            "/models/default",
        ],
    ),
];

fn matches(pattern: &str, method: &str, route: &str) -> bool {
    let path = if pattern.starts_with('/') { Some(pattern) } else { pattern.strip_prefix(method).map(str::trim_start) };
    path.is_some_and(|path| path.strip_suffix('*').map_or(path == route, |start| route.starts_with(start)))
}

impl Need {
    /// `route` is written as in the OpenAPI document.
    pub fn of(method: &Method, route: &str) -> Need {
        let (method, usual) = match *method {
            Method::GET | Method::HEAD => ("GET", Read),
            _ => (method.as_str(), Full),
        };
        let line = TABLE.iter().find(|(.., patterns)| patterns.iter().any(|pattern| matches(pattern, method, route)));
        let (role, access, about, _) = line.copied().unwrap_or((Editor, None, About::Space, &[]));
        Need { role, access: access.unwrap_or(usual), about }
    }

    pub fn is_in_a_space(self) -> bool {
        !matches!(self.about, About::Login | About::Keys)
    }

    pub fn check(self, actor: &Actor) -> Result<()> {
        if actor.user.role == Role::Auditor && !matches!(self.about, About::Audit | About::Login) {
            return Err(Error::new(Kind::Forbidden, "forbidden", "an auditor reads the audit log, and nothing else"));
        }
        if let Some(scope) = &actor.scope {
            let is_within = match self.about {
                About::Tasks => true,
                About::Space | About::Audit => scope.tasks.is_none(),
                About::Server => !actor.is_fenced_in(),
                About::Login => self.access == Read,
                About::Keys => false,
            };
            if !is_within || scope.access < self.access {
                return Err(out_of_scope());
            }
        }
        actor.require(self.role)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_table_names_a_route() {
        let document = serde_json::to_value(crate::openapi()).unwrap();
        let mut routes = vec![("POST".to_owned(), "/mcp"), ("POST".to_owned(), crate::outward::COMPLETIONS)];
        for (path, operations) in document["paths"].as_object().unwrap() {
            routes.extend(operations.as_object().unwrap().keys().map(|method| (method.to_uppercase(), path.as_str())));
        }
        let mut idle = Vec::from_iter(TABLE.iter().flat_map(|(.., patterns)| *patterns));
        idle.retain(|pattern| !routes.iter().any(|(method, route)| matches(pattern, method, route)));
        assert!(idle.is_empty(), "{idle:?}");
    }
}
