//! A configuration is not encrypted, yet people put keys in an address's query or in a header of their own.

use lingshu_core::TeamRole;
use lingshu_store::ConnectionRow;
use serde_json::Value;

const HIDDEN: &str = "…";

/// Those who only use a connection are shown where it leads, and none of that.
pub(crate) fn as_seen_by(role: TeamRole, row: ConnectionRow) -> ConnectionRow {
    if role == TeamRole::Admin {
        return row;
    }
    let mut config: Value = serde_json::from_str(&row.config).unwrap_or_default();
    for (key, value) in config.as_object_mut().into_iter().flatten() {
        match value {
            Value::String(address) if key.ends_with("url") => {
                if let Some(query) = address.find('?') {
                    address.replace_range(query + 1.., HIDDEN);
                }
            }
            Value::Object(pairs) => pairs.values_mut().for_each(|value| *value = HIDDEN.into()),
            _ => {}
        }
    }
    ConnectionRow { config: config.to_string(), ..row }
}
