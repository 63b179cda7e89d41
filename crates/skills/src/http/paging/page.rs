//! Finding one's way in a page: its list, and what it says of the next.

use lingshu_core::excerpt;
use lingshu_gate::Failure;
use serde_json::Value;

use crate::http::plain;

/// A field such as `data.items`. A key may have dots of its own, as `@odata.nextLink` has.
pub fn field<'a>(body: &'a mut Value, path: &str) -> Option<&'a mut Value> {
    if path.is_empty() {
        return Some(body);
    }
    if body.get(path).is_some() {
        return body.get_mut(path);
    }
    let (key, rest) = path.split_once('.')?;
    field(body.get_mut(key)?, rest)
}

/// The paths of what is `wanted`, outside any list.
fn find(value: &Value, path: &str, wanted: &impl Fn(&str, &Value) -> bool) -> Vec<String> {
    let inside = |(key, inner): (&String, _)| {
        find(inner, &if path.is_empty() { excerpt(key) } else { format!("{path}.{}", excerpt(key)) }, wanted)
    };
    match value {
        Value::Object(fields) => fields.iter().flat_map(inside).take(10).collect(),
        _ => Vec::from_iter(wanted(path, value).then(|| path.to_owned())),
    }
}

pub fn only_list(body: &Value) -> Result<String, Failure> {
    match find(body, "", &|_, value| value.is_array()).as_slice() {
        [only] => Ok(only.clone()),
        [] => Err(Failure::permanent(format!("the answer holds no list: {}", plain(body)))),
        several => Err(Failure::permanent(format!(
            "the answer holds several lists. Set `list_field` to one of: {}",
            several.join(", ")
        ))),
    }
}

/// A field that looks as if it led to a next page.
pub fn likely_next(body: &Value) -> Option<String> {
    let leads_on = |path: &str, value: &Value| {
        let name = path.to_lowercase();
        (name.contains("next") || name.ends_with("token")) && value.as_str().is_some_and(|text| !text.is_empty())
    };
    find(body, "", &leads_on).into_iter().next()
}

/// The target of `rel="next"` in a Link header, whose addresses may hold commas and semicolons.
pub fn next_link(header: &str) -> Option<&str> {
    header.split('<').skip(1).find_map(|link| {
        let (target, parameters) = link.split_once('>')?;
        let mut parameters = parameters.split([';', ',']).filter_map(|parameter| parameter.split_once('='));
        let (_, relations) = parameters.find(|(name, _)| name.trim().eq_ignore_ascii_case("rel"))?;
        relations.split([' ', '"', '\'']).any(|relation| relation.eq_ignore_ascii_case("next")).then_some(target)
    })
}
