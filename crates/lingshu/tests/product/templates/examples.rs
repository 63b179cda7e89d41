//! The shipped examples are ordinary tasks, so nothing but their connections and defaults may go from them.

use super::*;
use crate::examples::{example, read};

#[tokio::test]
async fn every_example_is_itself_again_once_it_is_imported_and_bound() {
    let server = open_server().await;
    for connection in read("connections.yaml").as_array().unwrap() {
        server.post("/connections", connection.clone()).await;
    }
    let names = std::fs::read_dir(example("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in Vec::from_iter(names.filter(|name| name.ends_with(".yaml") && name != "connections.yaml")) {
        let source = saved(&server, read(&name)).await;
        let original = server.get(&source).await;
        let slots = server.post(&format!("{source}/publish/preview"), json!({})).await["template"]["slots"].take();
        let binding = |slot: &Value| {
            assert!(slot["kind"] == "connection" || slot["why"] == "sample", "{name}: {slot}");
            let pointer = text(&slot["places"][0])["task".len()..].replace(['.', '['], "/").replace(']', "");
            (text(&slot["name"]).to_owned(), original.pointer(&pointer).unwrap().clone())
        };
        let bindings = slots.as_array().unwrap().iter().map(binding).collect();
        let imported = server.get(&import(&server, &publish(&server, &source, json!({})).await, bindings).await).await;
        for key in ["name", "description", "inputs", "triggers", "steps", "problems", "warnings"] {
            assert_eq!(imported[key], original[key], "{name}");
        }
    }
}

#[tokio::test]
async fn imported_file_steps_do_their_work_within_their_bounds() {
    let server = open_server().await;
    let importer = server.new_member("importer").await;
    upload(&importer, "in/equipment.csv", &std::fs::read_to_string(example("equipment.csv")).unwrap()).await;
    let mut document = read("equipment-report.yaml");
    document["steps"].as_array_mut().unwrap().extend([
        step("table", "table.write", json!({"path": "all.xlsx", "rows": "{{ steps.equipment.output.rows }}"})),
        step("note", "file.append", json!({"path": "logs/{{ slot.date }}.txt", "content": "done"})),
        step("mend", "file.replace", json!({"path": "logs/{{ slot.date }}.txt", "find": "done", "replacement": "ok"})),
        step("copy", "file.copy", json!({"path": "all.xlsx", "to": "copies/one.xlsx"})),
        step("pack", "file.archive", json!({"path": "reports", "to": "old/{{ slot.date }}.zip", "remove": true})),
        step("unpack", "file.extract", json!({"path": "old/{{ slot.date }}.zip", "to": "back"})),
        step("move", "file.move", json!({"path": "back", "pattern": "*.html", "recursive": true, "to": "done/"})),
        step("drop", "file.delete", json!({"path": "copies", "recursive": true})),
        step("list", "file.list", json!({"path": "done", "recursive": true})),
    ]);
    let template = publish(&server, &saved(&server, document).await, json!({})).await;
    let task = import(&importer, &template, json!({"sample_1": "in/equipment.csv"})).await;
    let done = run(&importer, &task, json!({})).await;
    assert_eq!(done["output"]["rows"][0]["name"], "equipment-2027-01-04.html", "{done}");
}
