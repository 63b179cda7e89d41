//! A server may want several secrets, and a connection has one. So that is a token, or a JSON object of them by name.

use std::collections::BTreeMap;

use lingshu_gate::{Call, Connection};

/// Before a name, it stands for a parameter of the address.
pub const IN_QUERY: char = '?';

/// The name of a lone token is empty.
pub fn by_name(secret: Option<&str>) -> BTreeMap<String, String> {
    let Some(secret) = secret.filter(|secret| !secret.is_empty()) else { return BTreeMap::new() };
    serde_json::from_str(secret).unwrap_or_else(|_| [(String::new(), secret.to_owned())].into())
}

pub fn conceal(connection: &Connection, call: &Call) {
    for secret in by_name(connection.secret.as_deref()).values() {
        call.conceal(secret);
        // What follows `Bearer`, and the password in an address.
        call.conceal(secret.trim().split_once(' ').map_or("", |(_, token)| token));
        call.conceal(url::Url::parse(secret).ok().as_ref().and_then(|url| url.password()).unwrap_or_default());
    }
}

/// Of a header, a variable, a parameter or an option.
pub fn sounds_secret(name: &str) -> bool {
    const ENDINGS: [&str; 10] =
        ["key", "token", "secret", "password", "passwd", "pass", "pwd", "auth", "authorization", "cookie"];
    let name = name.to_lowercase();
    ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub fn holds_login(value: &str) -> bool {
    url::Url::parse(value).is_ok_and(|url| url.password().is_some())
}

/// Adds those that were found in the `config`.
pub fn keep(found: Vec<(String, String)>, secret: &mut Option<String>) {
    if !found.is_empty() {
        let all = BTreeMap::from_iter(by_name(secret.as_deref()).into_iter().chain(found));
        *secret = serde_json::to_string(&all).ok();
    }
}

/// What stands for the secret of this name in an argument.
pub fn placeholder(name: &str) -> String {
    format!("${{{name}}}")
}

/// Takes out `--api-key VALUE`, `--token=VALUE`, `Authorization: VALUE` and an address with a password.
pub fn take_from_arguments(arguments: &mut [String]) -> Vec<(String, String)> {
    let (mut found, mut is_announced) = (Vec::new(), false);
    for (argument, number) in arguments.iter_mut().zip(1..) {
        let is_option = argument.starts_with('-');
        let start = match argument.split_once(['=', ':']) {
            _ if (is_announced && !is_option) || holds_login(argument) => Some(0),
            Some((name, value)) if sounds_secret(name) || holds_login(value) => Some(name.len() + 1),
            _ => None,
        };
        is_announced = is_option && start.is_none() && sounds_secret(argument);
        if let Some(start) = start.filter(|&start| start < argument.len() && !argument.contains("${")) {
            let name = format!("ARGUMENT_{number}");
            let value = argument.split_off(start);
            argument.push_str(&placeholder(&name));
            found.push((name, value));
        }
    }
    found
}
