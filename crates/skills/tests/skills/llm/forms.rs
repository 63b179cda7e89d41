use super::*;

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

#[tokio::test]
async fn a_long_text_is_summarised_in_parts_and_none_of_it_is_left_out() {
    let mock = Mock::start((0..100).map(|_| says("openai", "正常"))).await;
    let config = json!({"provider": "openai", "url": mock.url, "model": "chat", "context_size": 1000});
    let space = Space::new().connect("default", "model", config, None);
    let lines = Vec::from_iter((0..300).map(|n| format!("第{n}号水泵运行正常。")));
    let output = space.output("llm.summarise", json!({"text": lines, "focus": "只看故障", "length": 50})).await;

    let parts = output["parts"].as_u64().unwrap() as usize;
    let sent = |request: usize| {
        mock.body(request)["messages"][1]["content"].as_str().unwrap().rsplit_once("\n\n").unwrap().0.to_owned()
    };
    let mut read = Vec::from_iter((0..parts).map(sent));
    assert!(parts > 5 && read.iter().all(|part| part.chars().filter(|c| *c != '\n').count() <= 500));
    read.sort_by_key(|part| lines.iter().position(|line| part.starts_with(line)));
    assert_eq!(read.join("\n"), lines.join("\n"));
    assert_eq!(sent(parts), vec!["正常"; parts].join("\n\n"));
    let last = mock.body(parts)["messages"][0].to_string();
    assert!(last.contains("50 words") && last.contains("只看故障"));
    assert_eq!((&output["text"], &output["usage"]["input_tokens"]), (&json!("正常"), &json!(7 * (parts + 1))));

    space.fails("llm.summarise", json!({"text": []}), Permanent, "nothing to summarise").await;
    space.fails("llm.summarise", json!({"text": "泵".repeat(300_000)}), Permanent, "limit of 500 parts").await;
}

#[tokio::test]
async fn a_category_is_one_of_those_given() {
    let mock = Mock::start([r#"{"label": "故障"}"#, r#"{"label": "不明"}"#].map(|text| says("ollama", text))).await;
    let (space, args) = (space("ollama", &mock.url, None), json!({"text": "水泵停了", "labels": ["故障", "其他"]}));
    assert_eq!(space.output("llm.classify", args.clone()).await["label"], "故障");
    space.fails("llm.classify", args, NotApplied, "does not fit").await;
}

#[tokio::test]
async fn extracted_fields_are_a_table() {
    let replies = [
        r#"{"日期": "2026-07-02", "编号": 110101199003071234}"#,
        r#"{"records": [{"日期": null, "编号": 1}, {"编号": 2, "日期": null}]}"#,
        r#"{"日期": "July 2nd", "编号": 1}"#,
    ];
    let mock = Mock::start(replies.map(|text| says("ollama", text))).await;
    let space = space("ollama", &mock.url, None);
    let fields = json!([{"name": "编号", "type": "number"}, {"name": "日期", "type": "date"}]);
    let args = |many: bool| json!({"text": "…", "fields": fields, "many": many});
    let one = space.output("llm.extract", args(false)).await;
    assert_eq!((&one["fields"]["编号"], &one["types"]), (&json!("110101199003071234"), &json!(["number", "date"])));
    let many = space.output("llm.extract", args(true)).await;
    assert_eq!(many["rows"], json!([{"编号": 1, "日期": null}, {"编号": 2, "日期": null}]));
    space.fails("llm.extract", args(false), NotApplied, "does not fit").await;
}

#[tokio::test]
async fn images_go_in_each_protocols_own_form_and_only_to_a_model_that_sees() {
    let shows = |capabilities: Value| reply(200, "", json!({"details": {}, "capabilities": capabilities}).to_string());
    let replies = [says("openai", "a"), shows(json!(["vision"])), says("ollama", "b"), shows(json!(["completion"]))];
    let mock = Mock::start(replies).await;
    let [openai, ollama] = ["openai", "ollama"].map(|provider| space(provider, &mock.url, None));
    let args = json!({"prompt": "?", "images": ["gauge.jpg"]});
    for space in [&openai, &ollama] {
        space.put("gauge.jpg", "not a picture");
        space.fails(LLM, args.clone(), Permanent, "is not a PNG").await;
        space.put("gauge.jpg", PNG);
        space.output(LLM, args.clone()).await;
    }
    let image = json!({"type": "image_url", "image_url": {"url": "data:image/png;base64,iVBORw0KGgo="}});
    assert_eq!(mock.body(0)["messages"][0]["content"], json!([image, {"type": "text", "text": "?"}]));
    assert_eq!(mock.body(2)["messages"][0], json!({"role": "user", "content": "?", "images": ["iVBORw0KGgo="]}));
    ollama.fails(LLM, args, Permanent, "cannot see images").await;
}

#[tokio::test]
async fn a_recording_is_sent_as_a_form() {
    let refusal = reply(413, "", r#"{"error": {"message": "Maximum content size limit exceeded"}}"#);
    let mock = Mock::start([reply(200, "", r#"{"text": " 一号泵已停机 "}"#), refusal, reply(200, "", "<html>")]).await;
    let space = space("openai", &mock.url, Some("the-speech-key"));
    space.put("交班.MP3", "ID3 sound");
    let args = json!({"connection": "default", "path": "交班.MP3", "language": "zh", "model": "whisper-1"});
    assert_eq!(space.output("audio.transcribe", args.clone()).await, json!({"text": "一号泵已停机"}));

    let request = mock.requests().remove(0);
    assert!(request.starts_with("POST /v1/audio/transcriptions ") && request.contains("Bearer the-speech-key"));
    let boundary = request.split_once("multipart/form-data; boundary=").unwrap().1.lines().next().unwrap();
    let divider = format!("--{boundary}");
    let parts = request.split(&divider).skip(1).map(|part| part.trim().replace("\r\n\r\n", " "));
    let parts = Vec::from_iter(parts.map(|part| part.replace("Content-Disposition: form-data; name=", "")));
    let file = r#""file"; filename="recording.mp3" ID3 sound"#;
    assert_eq!(parts, [r#""model" whisper-1"#, r#""response_format" json"#, r#""language" zh"#, file, "--"]);
    space.fails("audio.transcribe", args.clone(), Permanent, "Maximum content size").await;
    space.fails("audio.transcribe", args, Permanent, "not in this provider's protocol").await;
}

#[tokio::test]
#[ignore = "needs Ollama"]
async fn a_real_model_takes_the_ready_forms() {
    let space = space("ollama", &std::env::var("LINGSHU_TEST_OLLAMA").expect("LINGSHU_TEST_OLLAMA"), None);
    let text = "The forklift broke down on 2026-07-02, after 975 hours.";
    let chosen = space.output("llm.classify", json!({"text": text, "labels": ["fault", "holiday"]})).await;
    assert!(["fault", "holiday"].contains(&chosen["label"].as_str().unwrap()));
    let fields = json!([{"name": "date", "type": "date"}, {"name": "hours", "type": "number"}]);
    let found = space.output("llm.extract", json!({"text": text, "fields": fields})).await;
    assert_eq!(found["rows"], json!([{"date": "2026-07-02", "hours": 975}]));
    let summary = space.output("llm.summarise", json!({"text": text, "length": 20})).await;
    assert!(summary["text"].as_str().unwrap().to_lowercase().contains("forklift"), "{summary}");
    space.put("gauge.png", PNG);
    space.fails(LLM, json!({"prompt": "?", "images": ["gauge.png"]}), Permanent, "cannot see images").await;
}
