use std::sync::Arc;

use lingshu_core::Id;
use lingshu_gate::{Added, Call, Definition, Failure};
use lingshu_skills::openapi::import;
use serde_json::{Value, json};

use crate::mock::{Mock, reply};
use crate::space::Space;

const ORDERS: &str = r##"
openapi: 3.0.3
info: { title: 订单系统, version: 1.2 }
servers: [{ url: "https://{host}/{version}", variables: { version: { default: v2 } } }]
paths:
  /orders/{id}:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getOrder
      summary: 查询订单
      parameters:
        - { name: tag, in: query, schema: { type: array, items: { type: string } } }
        - { name: ids, in: query, explode: false, schema: { type: array, items: { type: integer } } }
        - { name: where, in: query, style: deepObject, schema: { type: object } }
        - { name: level, in: query, schema: { type: integer, enum: ["1", "2"] } }
        - { name: X-Unit, in: header, schema: { type: string } }
        - { name: Authorization, in: header, required: true, schema: { type: string } }
      responses: { 200: { description: ok } }
    put:
      requestBody:
        required: true
        content:
          application/xml: { schema: { type: string } }
          application/json: { schema: { $ref: "#/components/schemas/Order" } }
    delete:
      parameters: [{ $ref: "common.yaml#/Reason" }]
  /scans:
    post:
      operationId: upload
      requestBody:
        content:
          multipart/form-data:
            schema: { properties: { note: { type: string }, scan: { type: string, format: binary } } }
components:
  parameters:
    Id: { name: id, in: path, required: true, description: 订单编号, schema: { type: string } }
  schemas:
    Base:
      required: [id, created]
      properties:
        id: { type: integer, format: int64 }
        created: { type: string, readOnly: true }
    Order:
      allOf:
        - $ref: "#/components/schemas/Base"
        - $ref: "#/components/schemas/Order"
        - properties:
            parts: { type: array, items: { $ref: "#/components/schemas/Order" } }
        - oneOf:
            - { required: [pay, card], properties: { pay: { const: card }, card: { type: string } } }
            - { required: [pay], properties: { pay: { enum: [cash] } } }
"##;

struct Api {
    space: Space,
    mock: Arc<Mock>,
    skills: Vec<(String, String)>,
}

impl Api {
    async fn new(document: &str, base_path: &str) -> Api {
        let mock = Mock::start((0..9).map(|_| reply(200, "", "ok"))).await;
        let config = json!({"base_url": format!("{}{base_path}", mock.url), "auth": "bearer"});
        let space = Space::new().connect(&Id(7).to_string(), "http", config, Some("key-12345"));
        Api { space, mock, skills: import(document, "x", Id(7)).unwrap().skills }
    }

    fn definition(&self, name: &str) -> Definition {
        serde_json::from_str(&self.skills.iter().find(|(known, _)| *known == format!("api.x.{name}")).expect(name).1)
            .unwrap()
    }

    fn skill(&self, name: &str) -> Added {
        self.space.registry.define(self.definition(name)).unwrap()
    }

    /// The request that it sent.
    async fn call(&self, name: &str, args: Value) -> Result<String, Failure> {
        let call = Call::new(Arc::new(self.space.clone()), Id(1), 0, Box::new(|_, _| {}));
        self.skill(name).admit(args)?.run(call).await?;
        Ok(self.mock.requests().pop().unwrap())
    }
}

#[tokio::test]
async fn parameters_go_where_the_document_says_and_stay_data() {
    let api = Api::new(ORDERS, "").await;
    let args = json!({"id": "a/b?{id}#", "tag": ["x", "&"], "ids": [1, 2], "where": {"state": "open"}, "level": 2, "X-Unit": 7});
    let sent = api.call("getOrder", args).await.unwrap();
    assert!(
        sent.starts_with("GET /v2/orders/a%2Fb%3F%7Bid%7D%23?tag=x&tag=%26&ids=1%2C2&where%5Bstate%5D=open&level=2 "),
        "{sent}"
    );
    assert!(sent.contains("x-unit: 7\r\n") && sent.contains("authorization: Bearer key-12345\r\n"));
    for (args, saying) in
        [(json!({"id": ".."}), "only dots"), (json!({}), "`id` is missing"), (json!({"id": 1, "level": 3}), "choices")]
    {
        assert!(api.call("getOrder", args).await.unwrap_err().message.contains(saying), "{saying}");
    }
    for (base, path) in [("/v2/", "/v2/orders/1"), ("/v2/orders", "/v2/orders/1"), ("/gateway", "/gateway/orders/1")] {
        let sent = Api::new(ORDERS, base).await.call("getOrder", json!({"id": 1})).await.unwrap();
        assert_eq!(sent.split(' ').nth(1), Some(path));
    }
    let Definition { title, schema, .. } = api.definition("getOrder");
    assert_eq!((&*title, &schema["properties"]["id"]["x-label"]["zh"]), ("查询订单", &json!("订单编号")));
    let skipped = import(ORDERS, "x", Id(7)).unwrap().skipped;
    assert_eq!(
        skipped,
        [("DELETE /orders/{id}".to_owned(), "`common.yaml#/Reason` is not in the document".to_owned())]
    );
}

#[tokio::test]
async fn a_body_is_put_together_from_its_fields() {
    let api = Api::new(ORDERS, "").await;
    let schema = api.definition("put_orders_by_id").schema;
    assert_eq!(
        (&schema["required"], &schema["properties"]["pay"]["enum"]),
        (&json!(["id", "body_id", "pay"]), &json!(["card", "cash"]))
    );
    let parts = json!([{"id": "9007199254740993", "pay": "cash", "card": 12}]);
    let args = json!({"id": "A", "body_id": "123456789012345678", "pay": "cash", "card": null, "parts": parts, "body": {"more": 1}});
    let sent = api.call("put_orders_by_id", args).await.unwrap();
    let body = r#"{"more":1,"id":123456789012345678,"parts":[{"id":9007199254740993,"pay":"cash","card":"12"}],"pay":"cash","card":null}"#;
    assert!(
        sent.starts_with("PUT /v2/orders/A ") && sent.contains("idempotency-key") && sent.ends_with(body),
        "{sent}"
    );

    api.space.put("a.txt", "scanned");
    let sent = api.call("upload", json!({"note": "hi", "scan": "a.txt", "save_as": "receipt.txt"})).await.unwrap();
    assert!(
        sent.contains("name=\"note\"\r\n\r\nhi\r\n")
            && sent.contains("name=\"scan\"; filename=\"a.txt\"")
            && sent.contains("scanned")
    );
    assert_eq!(std::fs::read_to_string(api.space.folder.path().join("receipt.txt")).unwrap(), "ok");
}

#[tokio::test]
async fn swagger_2_is_read_too() {
    let list = json!({"name": "ids", "in": "query", "type": "array", "items": {"type": "integer"}});
    let body = json!({"name": "items", "in": "body", "required": true, "schema": {"type": "array", "items": {"$ref": "#/definitions/结果«泵»"}}});
    let document = json!({
        "swagger": "2.0", "basePath": "/app/",
        "paths": {
            "/pumps": {"get": {"operationId": "same", "parameters": [list]}, "post": {"operationId": "same", "parameters": [body]}},
            "/login": {"post": {"parameters": [{"name": "user", "in": "formData", "type": "string", "required": true}]}},
        },
        "definitions": {"结果«泵»": {"properties": {"hours": {"type": "number"}}}},
    });
    let api = Api::new(&document.to_string(), "").await;
    assert!(api.call("same", json!({"ids": [1, 2]})).await.unwrap().starts_with("GET /app/pumps?ids=1%2C2 "));
    assert!(api.call("post_pumps", json!({"body": [{"hours": "1.5"}]})).await.unwrap().ends_with(r#"[{"hours":1.5}]"#));
    let sent = api.call("post_login", json!({"user": "a b"})).await.unwrap();
    assert!(sent.contains("x-www-form-urlencoded") && sent.ends_with("user=a+b"));
}

/// Its schemas all refer to one another.
fn tangled(operations: usize, schema: impl Fn(Vec<Value>) -> Value) -> String {
    let to = |n: usize| json!({"$ref": format!("#/components/schemas/S{}", n % 50)});
    let schemas = (0..50).map(|n| (format!("S{n}"), schema((1..=20).map(|step| to(n + step)).collect())));
    let paths = (0..operations).map(|n| {
        (format!("/p{n}"), json!({"post": {"requestBody": {"content": {"application/json": {"schema": to(n)}}}}}))
    });
    json!({"openapi": "3.1.0", "paths": Value::from_iter(paths), "components": {"schemas": Value::from_iter(schemas)}})
        .to_string()
}

#[test]
fn a_large_document_is_imported_and_an_endless_one_refused() {
    let read = |document: &str| import(document, "x", Id(7)).map(|import| import.skills.len());
    let fields = |others: Vec<Value>| {
        let field = |(n, other)| (format!("f{n}"), if n < 3 { other } else { json!({"type": "string"}) });
        json!({"properties": Value::from_iter(others.into_iter().enumerate().map(field))})
    };
    assert_eq!(read(&tangled(1000, fields)), Ok(1000));
    let cases = [
        (tangled(1, |others| json!({"allOf": others})), "too often"),
        (tangled(5001, |_| json!({})), "5000 operations"),
        ("<html>".to_owned(), "a web page"),
        ("{".to_owned(), "cannot be read"),
        ("a: 1".to_owned(), "not an OpenAPI"),
        ("openapi: 3.1.0\npaths: 1".to_owned(), "no operations"),
    ];
    for (document, saying) in cases {
        assert!(read(&document).unwrap_err().contains(saying), "{saying}");
    }
}
