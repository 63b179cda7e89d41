//! From one operation of a document to the definition of its skill.

use indexmap::IndexMap;
use lingshu_core::{Effect, Id};
use lingshu_gate::Definition;
use serde_json::{Value, json};

use super::arguments::{Form, Place, Style};
use super::calling::Recipe;
use super::document::{Document, list, words};
use super::shapes::Shape;
use crate::form::{Widget, label};
use crate::http::BodyType;

/// These are Lingshu's to set, or the connection's.
const OWN_HEADERS: [&str; 6] =
    ["accept", "authorization", "content-length", "content-type", "host", "transfer-encoding"];
const LONGEST_PATH: usize = 2000;
const MULTIPART: &str = "multipart/form-data";

struct Body<'a> {
    media_type: &'a str,
    shape: Shape<'a>,
    is_required: bool,
}

pub fn define(
    document: &Document,
    connection: Id,
    method: &str,
    path: &str,
    item: &Value,
    operation: &Value,
) -> Result<Definition, String> {
    if path.len() > LONGEST_PATH {
        return Err(format!("its path is past the limit of {LONGEST_PATH} bytes"));
    }
    document.begin_operation();
    let mut parameters = IndexMap::new();
    for written in list(&item["parameters"]).iter().chain(list(&operation["parameters"])) {
        let parameter = document.resolve(written)?;
        let [place, name] = ["in", "name"].map(|key| parameter[key].as_str().unwrap_or_default());
        parameters.insert((place, name), parameter);
    }
    // Some documents leave out a parameter of the path.
    for name in path.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
        parameters.entry(("path", name)).or_insert(&Value::Null);
    }
    // Where names clash, the path's parameter keeps its own.
    parameters.sort_by_key(|(place, _), _| *place != "path");

    let (mut form, mut body) = (Form::new(document), body_of(document, operation)?);
    let consumed =
        || list(operation.get("consumes").unwrap_or(&document.root["consumes"])).iter().filter_map(Value::as_str);
    let mut form_type = None;
    for (&(place, name), &parameter) in &parameters {
        let is_required = place == "path" || parameter["required"] == true;
        let in_json =
            parameter["content"].as_object().and_then(|content| content.values().next()).map(|media| &media["schema"]);
        let shape = Shape::of(document, &[in_json.or(parameter.get("schema")).unwrap_or(parameter)]);
        let place = match place {
            "path" if path.contains(&format!("{{{name}}}")) => Place::Path,
            "query" => Place::Query,
            "header" if !OWN_HEADERS.contains(&name.to_lowercase().as_str()) => Place::Header,
            "formData" => {
                let has_files =
                    shape.is_file() || shape.item(document).is_file() || consumed().any(|kind| kind == MULTIPART);
                form_type = if has_files { Some(BodyType::Multipart) } else { form_type.or(Some(BodyType::Form)) };
                Place::Attachment
            }
            "body" => {
                body = Some(Body { media_type: best(consumed()).unwrap_or("application/json"), shape, is_required });
                continue;
            }
            "cookie" if is_required => return Err("it needs a cookie, which is not supported".to_owned()),
            _ => continue,
        };
        let style = if in_json.is_some() { Style::Json } else { style_of(document, parameter, place) };
        form.add(name, place, &shape, is_required, parameter, style)?;
    }
    let body_type = match &body {
        Some(body) => add_body(document, body, &mut form)?,
        None => form_type,
    };
    if document.is_tangled() {
        return Err("its schemas refer to one another too often to be followed".to_owned());
    }
    let save_as = label("Download to", "下载到文件").replaced();
    let save_as = if gives_file(document, operation) { save_as } else { save_as.advanced() };
    form.add_own("save_as", Place::SaveAs, json!({"type": ["string", "null"]}), save_as, false)?;

    let address = format!("{} {}", method.to_uppercase(), words(&path.into(), 200));
    let title =
        ["summary", "operationId"].map(|key| words(&operation[key], 100)).into_iter().find(|title| !title.is_empty());
    let (about, schema) = (words(&operation["description"], 200), form.schema());
    let recipe = Recipe {
        connection,
        method: serde_json::from_value(method.to_uppercase().into()).map_err(|error| error.to_string())?,
        base_path: document.base_path(item, operation),
        path: path.to_owned(),
        media_type: body.as_ref().map(|body| words(&body.media_type.into(), 200)).filter(|kind| !kind.contains('*')),
        needs_body: body.is_some_and(|body| body.is_required && body.shape.is("object")),
        body_type,
        arguments: form.arguments,
    };
    Ok(Definition {
        kind: super::KIND.to_owned(),
        title: title.unwrap_or_else(|| address.clone()),
        description: if about.is_empty() { address } else { format!("{address} · {about}") },
        effect: match method {
            "get" | "head" | "options" => Effect::Read,
            "delete" => Effect::Destructive,
            _ => Effect::Write,
        },
        schema,
        recipe: json!(recipe),
    })
}

fn body_of<'a>(document: &'a Document, operation: &'a Value) -> Result<Option<Body<'a>>, String> {
    let body = document.resolve(&operation["requestBody"])?;
    let offered = body["content"].as_object().into_iter().flat_map(|content| content.keys().map(String::as_str));
    Ok(best(offered).map(|media_type| Body {
        media_type,
        shape: Shape::of(document, &[&body["content"][media_type]["schema"]]),
        is_required: body["required"] == true,
    }))
}

fn best<'a>(media_types: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let liked = ["application/json", "json", MULTIPART, "urlencoded", "*/*", ""];
    media_types.take(100).min_by_key(|kind| liked.iter().position(|part| kind.contains(part)))
}

fn add_body<'a>(document: &'a Document, body: &Body<'a>, form: &mut Form<'a>) -> Result<Option<BodyType>, String> {
    let Body { media_type, shape, is_required } = body;
    let has_file = || shape.writable(document).any(|(_, field, _)| field.is_file());
    let body_type = match *media_type {
        kind if kind.starts_with(MULTIPART) => BodyType::Multipart,
        kind if kind.contains("urlencoded") => BodyType::Form,
        // Some generators call every body JSON.
        _ if !shape.is_file() && has_file() => BodyType::Multipart,
        kind if !shape.is_file() && (kind.contains("json") || kind == "*/*") => BodyType::Json,
        kind if !shape.is_file() && (kind.starts_with("text/") || kind.contains("xml")) => {
            let hints = label("Body", "请求内容").widget(Widget::Text);
            return form.add_own("body", Place::Body, json!({"type": "string"}), hints, *is_required).map(|()| None);
        }
        _ => {
            let hints = label("File", "上传的文件").widget(Widget::File);
            return form.add_own("file", Place::File, json!({"type": "string"}), hints, *is_required).map(|()| None);
        }
    };
    if !shape.is("object") || shape.fields.is_empty() {
        let schema = shape.schema(document, *is_required, 0, &mut 0).into();
        form.add_own("body", Place::Body, schema, label("Body", "请求内容"), *is_required)?;
        return Ok(Some(body_type));
    }
    let place = if body_type == BodyType::Multipart { Place::Attachment } else { Place::Field };
    for (name, field, is_needed) in shape.writable(document) {
        form.add(name, place, &field, is_needed && *is_required, &Value::Null, Style::Repeated)?;
    }
    if shape.said("additionalProperties") != false {
        let hints = label("Other fields of the body", "请求内容的其他字段").advanced();
        form.add_own("body", Place::Body, json!({"type": ["object", "null"]}), hints, false)?;
    }
    Ok(Some(body_type))
}

fn style_of(document: &Document, parameter: &Value, place: Place) -> Style {
    let is_swagger = document.root.get("swagger").is_some();
    match parameter[if is_swagger { "collectionFormat" } else { "style" }].as_str() {
        _ if matches!(place, Place::Path | Place::Header) => Style::Joined(','),
        Some("deepObject") => Style::Brackets,
        Some("multi") => Style::Repeated,
        _ if parameter["explode"] == true => Style::Repeated,
        Some("ssv" | "spaceDelimited") => Style::Joined(' '),
        Some("pipes" | "pipeDelimited") => Style::Joined('|'),
        Some("tsv") => Style::Joined('\t'),
        _ if is_swagger || parameter["explode"] == false => Style::Joined(','),
        _ => Style::Repeated,
    }
}

fn gives_file(document: &Document, operation: &Value) -> bool {
    let Ok(success) = document.resolve(&operation["responses"]["200"]) else { return false };
    let offered = success["content"].as_object().into_iter().flatten().take(100);
    let mut kinds = offered
        .map(|(kind, _)| kind.as_str())
        .chain(list(&operation["produces"]).iter().take(100).filter_map(Value::as_str));
    kinds.any(|kind| {
        ["octet-stream", "pdf", "zip", "image/", "office", "excel", "csv"].iter().any(|part| kind.contains(part))
    })
}
