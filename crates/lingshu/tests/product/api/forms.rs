use serde_json::Value;

use crate::support::*;

fn is_bilingual(words: &Value) -> bool {
    ["en", "zh"].iter().all(|language| words[language].as_str().is_some_and(|text| !text.is_empty()))
}

fn check_form(schema: &Value, place: &str, kinds: &[&Value]) {
    for key in ["$ref", "anyOf", "oneOf", "allOf"] {
        assert!(schema.get(key).is_none(), "{place} has {key}, which a form cannot walk");
    }
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        let place = format!("{place}.{name}");
        assert!(is_bilingual(&property["x-label"]), "{place} has no label");
        assert!(property.get("x-help").is_none_or(is_bilingual), "{place} has help in one language");
        let named =
            property.get("x-kind").map(|kind| kind.as_array().map_or(std::slice::from_ref(kind), Vec::as_slice));
        assert!(named.into_iter().flatten().all(|kind| kinds.contains(&kind)), "{place} names an unknown kind");
        if let Some(choices) = property.get("x-choices") {
            let mut values =
                property.get("items").unwrap_or(property)["enum"].as_array().unwrap().iter().filter_map(Value::as_str);
            assert!(values.all(|value| is_bilingual(&choices[value])), "{place} has a choice with no label");
        }
        check_form(property, &place, kinds);
    }
    schema.get("items").inspect(|items| check_form(items, place, kinds));
}

#[tokio::test]
async fn every_skill_and_kind_of_connection_can_be_shown_as_a_form_in_both_languages() {
    let server = Server::new().await;
    let (skills, kinds) = (server.list("/skills").await, server.list("/connection-kinds").await);
    assert_eq!(column(&kinds, "kind")[..3], ["sql", "http", "model"]);
    assert!(kinds.iter().all(|kind| is_bilingual(&kind["secret"]["label"])));
    assert!(skills.len() >= 10 && skills.iter().all(|skill| skill["group"].is_string()));
    for item in skills.iter().chain(&kinds) {
        assert!(item["schema"]["properties"].is_object());
        check_form(&item["schema"], text(&item["title"]["en"]), &column(&kinds, "kind"));
    }
}
