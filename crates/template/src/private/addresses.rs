//! Private addresses and internal hosts, and the addresses and numbers of people.

use std::net::Ipv4Addr;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::tokens::compile;
use crate::places::Role;

const INTERNAL: &str = "local|localdomain|localhost|lan|internal|intranet|intra|corp|home|private|svc|mtn|home\\.arpa";
const PORT: &str = "(?::[0-9]{1,5}\\b)?";
/// They are the same on every network, and rules name them.
const WHOLE_RANGES: [&str; 5] = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8", "100.64.0.0/10"];

static IN_URL: LazyLock<Regex> =
    LazyLock::new(|| compile(&format!(r"://(?:[^/\s]*@)?((\[[0-9a-f:.]+\]|[a-z0-9_.-]*[a-z0-9]){PORT})")));
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| compile(&format!(r"([0-9]{{1,3}}(?:\.[0-9]{{1,3}}){{3}}){PORT}")));
static NAMED: LazyLock<Regex> = LazyLock::new(|| compile(&format!(r"(?:[a-z0-9-]+\.)+(?:{INTERNAL})\b{PORT}")));
static OTHERS: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"\b(f[cd][0-9a-f]{2}:[0-9a-f:]*:[0-9a-f]+)",
        r#"(?:^|[\s"'])\\\\([a-z0-9.-]{2,})\\"#,
        r"(?:\b(?:ssh|scp|sftp|rsync|sqlplus)\s|:thin:)[^\n@]*@/*([a-z0-9-]+)(?:[\s:/]|$)",
        r"\b(?:psql|pg_dump|mysql|mysqldump|redis-cli)\b[^\n|;]*\s(?:-h\s*|--host[\s=])([a-z0-9-]+)(?:\s|$)",
        r"\b(?:server|host|data\ssource)=([a-z0-9-]+)(?:[;\\]|,[0-9]|\s(?:port|dbname|user)=)",
    ];
    compile(&patterns.join("|"))
});
static MAIL: LazyLock<Regex> = LazyLock::new(|| compile(r"[a-z0-9._+-]+@(?:[a-z0-9-]+\.)+[a-z]{2,}"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"(?:\+86[ -]?|\b)1[3-9][0-9](?:[0-9]{8}|[ -][0-9]{4}[ -][0-9]{4})\b|\b[1-9][0-9]{5}(?:19|20)[0-9]{9}[0-9x]\b",
    )
});

pub(super) fn hosts(text: &str, role: Role) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for groups in IN_URL.captures_iter(text) {
        let (Some(whole), Some(host)) = (groups.get(1), groups.get(2)) else { continue };
        // A closed network numbers its hosts as it likes.
        let is_numbered = host.as_str().parse::<Ipv4Addr>().is_ok();
        let is_bare =
            !host.as_str().contains('.') && !text[host.end()..].trim_start_matches(['.', '-']).starts_with('{');
        found.extend((is_numbered || is_bare).then(|| whole.range()));
    }
    for groups in NUMBERED.captures_iter(text) {
        let (Some(whole), Ok(address)) = (groups.get(0), groups[1].parse::<Ipv4Addr>()) else { continue };
        let is_shared = matches!(address.octets(), [100, 64..=127, ..]);
        let is_private = address.is_private() || address.is_loopback() || is_shared || whole.len() > groups[1].len();
        let is_everywhere = WHOLE_RANGES.iter().any(|range| text[whole.start()..].starts_with(range));
        found.extend((is_private && !is_everywhere && !address.is_unspecified()).then(|| whole.range()));
    }
    for name in NAMED.find_iter(text) {
        let (before, after) = (&text[..name.start()], &text[name.end()..]);
        let goes_on = after.strip_prefix(['.', '-']).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        // In code, `row.internal` is a property.
        let is_property = role == Role::Code && !before.ends_with(['/', '@']) && !name.as_str().contains(['-', ':']);
        let is_property =
            is_property && name.as_str().matches('.').count() == 1 && !name.as_str().contains(char::is_numeric);
        found.extend((!goes_on && !is_property).then(|| name.range()));
    }
    let others = OTHERS.captures_iter(text).filter_map(|groups| groups.iter().skip(1).flatten().next());
    found.extend(others.map(|host| host.range()));
    let is_bare = !text.contains(['.', '*', '/']) && text != "localhost";
    found.extend((role == Role::Host && is_bare).then_some(0..text.len()));
    found
}

pub(super) fn people(text: &str) -> Vec<Range<usize>> {
    let is_login = |start: usize| {
        let word = text[..start].rsplit([' ', '\n', '?']).next().unwrap_or_default();
        word.rsplit_once("://").is_some_and(|(_, rest)| !rest.contains('/'))
    };
    let is_example = |address: &str| ["@example.com", "@example.org"].iter().any(|end| address.ends_with(end));
    let mail = MAIL.find_iter(text).filter(|it| !is_login(it.start()) && !is_example(it.as_str()));
    mail.chain(NUMBER.find_iter(text).filter(|it| !text[..it.start()].ends_with('.'))).map(|it| it.range()).collect()
}
