use lingshu_app::{SoulParts, souls};
use serde_json::{Value, json};

use crate::support::*;

fn parts(json: Value) -> SoulParts {
    serde_json::from_value(json).unwrap()
}

fn analyst() -> Value {
    json!({"name": "分析员", "code_name": "小析", "icon": "📊", "role": "data_analysis", "duties": "- 周报\n- 月报",
        "boundaries": "不谈薪酬", "style": "简洁", "categories": ["data", "files"], "soul": "你在设备科工作。"})
}

const WRITTEN: &str = "# 分析员\n\n- 代号：小析\n- 图标：📊\n- 角色类型：数据分析\n- 技能类别：数据、文件\n\n\
    ## 职责\n\n- 周报\n- 月报\n\n## 边界\n\n不谈薪酬\n\n## 风格\n\n简洁\n\n## 角色定位\n\n你在设备科工作。\n";

#[tokio::test]
async fn the_form_and_the_file_turn_into_one_another() {
    let server = Server::new().await;
    assert_eq!(server.post("/souls/markdown", analyst()).await["markdown"], WRITTEN);
    assert_eq!(server.post("/souls/parts", json!({"markdown": WRITTEN})).await, analyst());
    let kept = server.post("/souls/parts", json!({"markdown": "Be kind.", "old": analyst()})).await;
    assert_eq!(parts(kept), parts(json!({"name": "分析员", "categories": ["data", "files"], "soul": "Be kind."})));
    let widened = server.post("/souls/parts", json!({"markdown": "Skill categories: all", "old": analyst()})).await;
    assert_eq!(widened["categories"], Value::Null);
}

#[test]
fn it_is_read_as_people_type_and_save_it() {
    let typed = [
        format!("\u{feff}\r\n{}\r\n\r\n", WRITTEN.replace('\n', "\r\n")),
        WRITTEN.replace('\n', "\r"),
        WRITTEN.replace("\n\n", "\n").replace("## ", "##"),
        "名称：分析员\n代号: 小析\n图标：📊\n角色：数据分析\n技能类别：数据 文件\n你在设备科工作。\n\
            职责：\n- 周报\n- 月报\n边界：不谈薪酬\n风格：简洁"
            .to_owned(),
        "---\nname: \"分析员\"\ncode_name: 小析\nicon: 📊\nrole: data_analysis\ncategories:\n  - data\n  - files\n---\n\
            你在设备科工作。\n\nDUTIES\n======\n- 周报\n- 月报\n\n**Boundaries**\n不谈薪酬\n\n### 3. 🎨 Style:\n简洁"
            .to_owned(),
        "# 分析员\n* **Code name:** 小析\n* **Icon**: 📊\n## 角色类型\n\n数据分析\n\n## Skill categories\n1. Data\n2. Files\n\n\
            一、主要职责\n- 周报\n- 月报\n【能力边界】\n不谈薪酬\n## 风格 (Style)\n简洁\n## Soul\n你在设备科工作。"
            .to_owned(),
    ];
    for file in typed {
        assert_eq!(souls::read(&file).unwrap(), parts(analyst()), "{file}");
    }
}

#[test]
fn a_file_with_none_of_our_headings_is_all_soul() {
    for file in [
        "",
        "# Helper\n\nYou help.\n\n## Habits\n- style\n- Name: always ask for it\n\n---\n```\n## Duties\n```",
        "## Role\nYou are a patient teacher.\n\n## Examples\n\\# one",
    ] {
        assert_eq!(souls::read(file).unwrap(), parts(json!({"soul": file})));
    }
}

#[test]
fn what_is_under_other_headings_goes_to_the_soul() {
    let file = "# SOUL.md - Who You Are\nHello.\n## Role\nA teacher\n## Boundaries\nNo gossip.\n### At work\nNone.\n## Habits\nTea.";
    let soul = "Hello.\n\n## Role\nA teacher\n\n## Habits\nTea.";
    assert_eq!(
        souls::read(file).unwrap(),
        parts(json!({"boundaries": "No gossip.\n### At work\nNone.", "soul": soul}))
    );
}

#[test]
fn an_unknown_category_and_a_second_value_are_refused() {
    let refusal = |file| souls::read(file).unwrap_err().detail;
    assert!(refusal("Skill categories: data, netwrok").contains("`netwrok`. Did you mean `Network`?"));
    assert!(refusal("技能类别：数据\n技能类别：全部").contains("`技能类别：全部` repeats a part"));
}

#[test]
fn whatever_the_texts_hold_comes_back_exactly() {
    const PIECES: &str = "\n|\n|\n|\n\n|\r\n|\r| |\t|\\|#|# |## |### |## Duties|Style|职责|风格：|Role: operations|- Name: x|\
        ```|~~~|````rust|---|===|**|\"|:|：|文字|word|soul.md|\u{feff}|\u{3000}|技能类别：全部|📊";
    let (pieces, mut seed) = (Vec::from_iter(PIECES.split('|')), 7_u64);
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % bound
    };
    let roles = [json!(null), json!("general"), json!("read_only_analysis")];
    let categories = [json!(null), json!([]), json!(["management", "ai", "management"])];
    for _ in 0..5000 {
        let mut soul = json!({"role": roles[below(3)], "categories": categories[below(3)]});
        for (key, most) in
            [("name", 4), ("code_name", 4), ("icon", 3), ("duties", 12), ("boundaries", 6), ("style", 3), ("soul", 20)]
        {
            soul[key] = json!(String::from_iter((0..below(most)).map(|_| pieces[below(pieces.len())])));
        }
        let file = souls::write(&parts(soul.clone()));
        assert_eq!(souls::read(&file).map_err(|error| error.detail), Ok(parts(soul)), "{file:?}");
    }
}
