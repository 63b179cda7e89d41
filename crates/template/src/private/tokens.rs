//! Tokens and passwords that were pasted into a text, known by their surroundings or their looks.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::places::{Place, Role, is_computed};

const NAME: &str = r"(?:(?:[a-z0-9_-]*(?:token|secret|password|passwd|passphrase|credentials?|authorization|cookie|session[_-]?id|signature|(?:api|app|access|secret|private|auth|sign|license)[ _-]?key)|(?:[a-z0-9_-]*[_-]|\b)(?:pwd|pass|auth|sig|sign))\b|密码|口令|密钥|秘钥|令牌)";
const VALUE: &str = r#"[!-~&&[^"'`\&;,<>(){}\[\]\\]]"#;

type Test = fn(&str) -> bool;

/// The first group of each is the token, if it passes the test.
const PATTERNS: &[(&str, Test)] = &[
    (r"[?&](?:NAME|key|ak|sk|ticket|sendkey)=(VALUE+)", is_literal),
    (r#"://:?([^/\s{}"'<>]+)@"#, is_literal),
    (r#"://[^/:@\n]*\}:([^/\s{}"']+)@"#, is_literal),
    (r#"NAME["']?\s*(?:[:=：是为]|=>|\s)\s*["'“]([^"'”\n]{3,})["'”]"#, is_literal),
    (r"NAME=(VALUE{4,})", is_no_variable),
    (r"NAME(?:\s*[:=：是为]+\s*|\s+(?:is\s+)?)(VALUE{6,})", is_no_word),
    // What ends a value elsewhere may be a part of a password.
    (r"NAME(?:\s*[:=：是为]+\s*|\s+is\s+)(VALUE+(?:(?:[&;]|\(VALUE*\))VALUE+)+)", |it| {
        is_no_word(it) && !it.contains('=')
    }),
    (r"(?:密码|口令|密钥|秘钥|令牌)[:：是为 ]*(VALUE{4,})", is_literal),
    (r"(?:密码|口令|password)[:：是为] *(VALUE+ +/ *VALUE{4,})", is_literal),
    (r"<NAME>([^<\n]+)</", is_literal),
    (r"(?m)(?:password|passwd|pwd)(?::\s*|\s+is\s+)(VALUE{6,})\s*$", is_no_variable),
    (r"\b(?:bearer|basic)\s+(VALUE{8,})", |it| is_no_word(it) || it.chars().skip(1).any(char::is_uppercase)),
    (r#"cookie:\s*([\w-]+=[^"'\n{}]+)"#, is_literal),
    (r#"\s(?:-u|--user)[\s=]["']?([\w$][^\s:%"']*[:%][^\s"']+)"#, is_literal),
    (r#"(?:\b(?:sqlplus|sqlldr|expdp|impdp)\s+(?:-\w+\s+)*|:thin:|:oci:)(\w+/[^\s@"']+)"#, is_literal),
    (r#"\b([a-z0-9_]+:[^\s"']+)@(?:tcp|unix)\("#, is_literal),
    (r#"(?:\s--NAME\s+|sshpass\s+-p\s*|redis-cli[^\n|;]*\s-a\s+|mysql[^\n|;]*\s(?-i:-p))["']?([^\s"']+)"#, is_literal),
    (r"identified\s+by\s+'([^']+)'", is_literal),
    (r"(-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(?:-[^-]+)*(?:-----END [A-Z ]*PRIVATE KEY-----)?)", is_literal),
    (
        r"\b((?-i:(?:sk|pk|rk|app|glpat|xox[a-z]|gh[a-z]|github_pat|hf|npm|ls[a-z])[-_])[A-Za-z0-9_-]{20,})",
        has_long_part,
    ),
    (r"\b((?-i:AKIA|ASIA|AKID|LTAI|AIza)[A-Za-z0-9_-]{12,})", is_literal),
    (r"\b((?-i:eyJ)[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]*)", is_literal),
    (r"([0-9]{6,12}:[A-Za-z0-9_-]{30,})", is_literal),
    (r"(?:/hooks?/|/webhooks?/|hooks\.slack\.com/services/)([A-Za-z0-9_/-]{16,})", is_no_word),
    (r"\b([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b", is_literal),
    (r"([A-Za-z0-9_+-]{16,}={0,2})", looks_random),
    (r#"(?:^|[\s"'=:])([A-Za-z0-9+][A-Za-z0-9+/]{39,}={0,2})"#, looks_random),
];

static COMPILED: LazyLock<Vec<(Regex, Test)>> =
    LazyLock::new(|| PATTERNS.iter().map(|(pattern, test)| (compile(pattern), *test)).collect());
static SECRET_KEY: LazyLock<Regex> = LazyLock::new(|| compile("NAME$"));
static USER_AND_VARIABLE: LazyLock<Regex> = LazyLock::new(|| compile(r"(?::|^[a-z]+/)\$(.*)"));
static UNLIKE_A_NAME: LazyLock<Regex> = LazyLock::new(|| compile("[0-9]{3}|[!#*]"));
static SCHEME: LazyLock<Regex> = LazyLock::new(|| compile(r"^(?:bearer|basic|token)\s+"));

/// A word ends where Chinese begins, too.
pub(super) fn compile(pattern: &str) -> Regex {
    let pattern = pattern.replace("NAME", NAME).replace("VALUE", VALUE).replace(r"\b", r"(?-u:\b)");
    Regex::new(&format!("(?i){pattern}")).expect("the patterns are tested")
}

pub(super) fn find(text: &str, place: &Place) -> Vec<Range<usize>> {
    let (whole, shift) = ([&place.before, text].concat(), place.before.len());
    let mut found = Vec::new();
    for (pattern, test) in COMPILED.iter() {
        let tokens = pattern.captures_iter(&whole).filter_map(|groups| groups.get(1));
        for token in tokens.filter(|token| token.start() >= shift) {
            let bare = token.as_str().trim_end_matches('.');
            found.extend(test(bare).then(|| token.start() - shift..token.start() - shift + bare.len()));
        }
    }
    if is_under_secret_key(place) && !is_computed(text) {
        found.push(SCHEME.find(text).map_or(0, |scheme| scheme.end())..text.len());
    }
    found
}

/// Of a header, a variable or a field of a body, and not of a skill's own argument.
fn is_under_secret_key(place: &Place) -> bool {
    let path = Vec::from_iter(place.keys.iter().map(String::as_str));
    match path[..] {
        _ if place.role == Role::Key || place.role == Role::Identifier => false,
        [.., "headers" | "query" | "env", key] if key.to_lowercase().ends_with("key") => true,
        ["task", "inputs", name, "default" | "choices"] => SECRET_KEY.is_match(name),
        _ => place.schema.get("type").is_none() && SECRET_KEY.is_match(place.key()),
    }
}

/// Not a variable of a shell, of SQL or of a template. A password can begin like one, as `@Abc12345` does.
fn is_literal(text: &str) -> bool {
    let name =
        text.strip_prefix(['$', ':', '@', '?']).or_else(|| Some(USER_AND_VARIABLE.captures(text)?.get(1)?.as_str()));
    !text.is_empty() && !is_computed(text) && name.is_none_or(|name| UNLIKE_A_NAME.is_match(name))
}

fn is_no_variable(text: &str) -> bool {
    is_literal(text) && (!text.contains('.') || is_no_word(text))
}

fn is_no_word(text: &str) -> bool {
    let has_digit = text.contains(|letter: char| letter.is_ascii_digit());
    let is_date = text.contains('-') && !text.contains(char::is_alphabetic);
    is_literal(text) && (has_digit || text.contains(['!', '#', '*'])) && !is_date && !text.contains("://")
}

fn has_long_part(text: &str) -> bool {
    text.starts_with("sk-") || text.split(|letter: char| !letter.is_ascii_alphanumeric()).any(|part| part.len() >= 12)
}

/// Names seldom change between digits, small letters and capitals, and random text does at every other step.
fn looks_random(text: &str) -> bool {
    let pairs = || text.as_bytes().windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphanumeric));
    let of_digits = pairs().filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count();
    let of_case = pairs().filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()).count();
    let capitals = text.bytes().filter(u8::is_ascii_uppercase).count();
    let is_hex = text.len() >= 24 && of_digits > 0 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_restless = (of_digits + of_case) * 5 >= text.len() && of_digits + of_case >= 5;
    let is_mixed = of_digits >= 3 || (text.len() >= 24 && capitals * 3 > text.len());
    is_hex || (is_restless && is_mixed && has_long_part(text))
}
