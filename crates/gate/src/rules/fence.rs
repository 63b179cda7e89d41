//! The rules about hosts, paths and connections that bear on one call.

use std::sync::Arc;

use lingshu_net::{Destination, Screen, Url};

use super::check::{Check, Subject};
use super::{Action, Ruling};
use crate::{Barrier, Connection, Failure};

#[derive(Clone, Default)]
pub struct Fence(pub(super) Arc<Vec<Arc<Check>>>);

/// What a call's arguments say that it will reach for.
#[derive(Default)]
pub struct Foreseen {
    pub urls: Vec<Url>,
    pub paths: Vec<String>,
    pub connections: Vec<Arc<Connection>>,
    /// It runs a program, which can open any of the space's files.
    pub runs_a_program: bool,
}

/// Something to be checked, in the form that patterns are matched against.
enum Thing<'a> {
    Host(&'a Destination),
    Path { shown: &'a str, folders: Vec<&'a str>, names: Vec<&'a str> },
    AllFiles,
    Connection { shown: &'a str, name: String },
}

impl<'a> Thing<'a> {
    /// Each spelling is plain and in lower case.
    fn path(shown: &'a str, spellings: &'a [String]) -> Thing<'a> {
        let leading = |path: &'a String| path.match_indices('/').map(|(end, _)| &path[..end]).chain([&**path]);
        let folders = spellings.iter().flat_map(leading).collect();
        Thing::Path { shown, folders, names: spellings[0].split('/').collect() }
    }

    fn connection(connection: &'a Connection) -> Thing<'a> {
        Thing::Connection { shown: &connection.name, name: connection.name.to_lowercase() }
    }

    fn ruling(&self, check: &Check) -> Option<Ruling> {
        let (holds, what) = match (self, check.subject.as_ref()?) {
            (Thing::Host(to), Subject::Host(hosts)) => (hosts.holds(to), &*to.host),
            (Thing::Path { shown, folders, names }, Subject::Path(paths)) => (paths.holds(folders, names), *shown),
            (Thing::Connection { shown, name }, Subject::Connection(names)) => (names.holds(name), *shown),
            (Thing::AllFiles, Subject::Path(_)) => {
                let rule = &check.rule;
                let reason =
                    format!("the rule “{rule}” covers some of the files, and a command could open any of them");
                return Some(Ruling { action: check.action, reason });
            }
            _ => return None,
        };
        holds.then(|| check.ruling(what))
    }
}

fn refusal(reason: String) -> Failure {
    Failure::refused(Barrier::Rule, reason)
}

fn plain(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    parts.join("/").to_lowercase()
}

impl Fence {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Some host is denied or must be asked about.
    pub fn has_hosts(&self) -> bool {
        self.0.iter().any(|check| check.action > Action::Warn && matches!(check.subject, Some(Subject::Host(_))))
    }

    pub fn only_denials(&self) -> Fence {
        Fence(Arc::new(self.0.iter().filter(|check| check.action == Action::Deny).cloned().collect()))
    }

    /// The rules that these things meet are taken out of the fence: the call is not made unless they let it.
    pub async fn foresee(&mut self, foreseen: &Foreseen) -> Vec<Ruling> {
        let (mut hosts, look_up) = (Vec::new(), self.needs_addresses());
        let of_connections = foreseen.connections.iter().flat_map(|connection| hosts_of(connection));
        for (host, port) in Vec::from_iter(foreseen.urls.iter().filter_map(host_of).chain(of_connections)) {
            hosts.push(Destination::new(&host, port, look_up).await);
        }
        let spellings = Vec::from_iter(foreseen.paths.iter().map(|path| [plain(path)]));
        let mut things = Vec::from_iter(hosts.iter().map(Thing::Host));
        things.extend(foreseen.paths.iter().zip(&spellings).map(|(shown, plain)| Thing::path(shown, plain)));
        things.extend(foreseen.connections.iter().map(|connection| Thing::connection(connection)));
        things.extend(foreseen.runs_a_program.then_some(Thing::AllFiles));
        let mut rulings = Vec::new();
        Arc::make_mut(&mut self.0).retain(|check| {
            let before = rulings.len();
            rulings.extend(things.iter().find_map(|thing| thing.ruling(check)));
            rulings.len() == before
        });
        rulings
    }

    /// In a folder of the server's or of a host's, a rule may name the `full_path` instead.
    pub fn check_path(&self, path: &str, full_path: Option<&str>) -> Result<(), Failure> {
        let spellings = Vec::from_iter([path].into_iter().chain(full_path).map(plain));
        self.pass(&Thing::path(path, &spellings)).map_err(refusal)
    }

    pub(crate) fn check_all_files(&self) -> Result<(), Failure> {
        self.pass(&Thing::AllFiles).map_err(refusal)
    }

    /// With its host, since a pool may have a way there open already.
    pub async fn check_connection(&self, connection: &Connection) -> Result<(), Failure> {
        self.pass(&Thing::connection(connection)).map_err(refusal)?;
        for (host, port) in if self.has_hosts() { hosts_of(connection) } else { Vec::new() } {
            let to = Box::pin(Destination::new(&host, port, self.needs_addresses())).await;
            self.check(&to).map_err(refusal)?;
        }
        Ok(())
    }

    /// The call is under way, so it is too late to ask.
    fn pass(&self, thing: &Thing) -> Result<(), String> {
        let binding = self.0.iter().filter(|check| check.action > Action::Warn);
        match binding.filter_map(|check| thing.ruling(check)).max_by_key(|ruling| ruling.action) {
            Some(Ruling { action: Action::Deny, reason }) => Err(reason),
            Some(Ruling { reason, .. }) => {
                Err(format!("{reason}. Name that in the call itself, so that it can be approved"))
            }
            None => Ok(()),
        }
    }
}

impl Screen for Fence {
    fn needs_addresses(&self) -> bool {
        self.0.iter().any(|check| matches!(&check.subject, Some(Subject::Host(hosts)) if hosts.needs_addresses()))
    }

    fn check(&self, to: &Destination) -> Result<(), String> {
        self.pass(&Thing::Host(to))
    }
}

impl std::fmt::Debug for Fence {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.0.iter().map(|check| &check.rule)).finish()
    }
}

fn host_of(url: &Url) -> Option<(String, Option<u16>)> {
    Some((url.host_str()?.to_owned(), url.port_or_known_default()))
}

/// A chat robot's address is its secret.
pub fn hosts_of(Connection { config, secret, .. }: &Connection) -> Vec<(String, Option<u16>)> {
    let urls = ["url", "base_url", "endpoint"].into_iter().filter_map(|key| config[key].as_str());
    let urls = urls.chain(secret.as_deref().filter(|secret| secret.starts_with("http")));
    let port = config["port"].as_u64().and_then(|port| port.try_into().ok());
    let named = config["host"].as_str().map(|host| (host.to_owned(), port));
    urls.filter_map(|url| host_of(&Url::parse(url).ok()?)).chain(named).collect()
}
