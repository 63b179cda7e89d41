//! `knowledge.search` and `knowledge.insert`, and what a model is told of the collections.

use std::sync::Arc;
use std::time::Duration;

use lingshu_agent::KNOWLEDGE_SEARCH;
use lingshu_core::{DocumentStatus, Effect, Level, excerpt, suggest};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Principal, Registry, Skill, Spec, off_thread};
use lingshu_skills::form::{Widget, label};
use lingshu_store::CollectionRow;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Document, FoundPassages, Incoming, KnowledgeQuery, MOST_DOCUMENT_BYTES, NewDocument};
use crate::App;
use crate::backend::{Backend, to_its_end};

type Result<T> = std::result::Result<T, Failure>;

/// In bytes, of the collections in a prompt. Those that find no room are searched all the same.
const CATALOGUE_ROOM: usize = 2000;
const SHORTEST_GLANCE: Duration = Duration::from_millis(10);
const LONGEST_GLANCE: Duration = Duration::from_millis(500);

pub(crate) fn register(registry: &mut Registry, backend: &Backend) {
    registry.add(Search(backend.clone()));
    registry.add(Insert(backend.clone()));
}

impl App {
    fn permitted_collections(&self, by: &Principal) -> Vec<Arc<CollectionRow>> {
        let mut rows = self.knowledge.collections(by.space);
        rows.retain(|row| by.may_use_collection(&row.name));
        rows
    }

    pub(crate) fn has_knowledge(&self, by: &Principal) -> bool {
        !self.permitted_collections(by).is_empty()
    }

    /// It has no counts, so that it stays the same while documents come and go.
    pub(crate) fn knowledge_in_prompt(&self, by: &Principal) -> Option<String> {
        let rows = self.permitted_collections(by);
        if rows.is_empty() || !by.permits(KNOWLEDGE_SEARCH) {
            return None;
        }
        let mut text =
            "Knowledge collections hold the user's documents. Use knowledge_search before you answer what they \
            may cover. After each statement that a passage supports, cite its number, as in [1]. Cite only passages \
            found since the user's last message. If none has the answer, say so. The collections:"
                .to_owned();
        for row in &rows {
            if text.len() > CATALOGUE_ROOM {
                return Some(text + "\n- …");
            }
            let about = Vec::from_iter(row.description.split_whitespace()).join(" ");
            text.extend(["\n- ", &row.name, if about.is_empty() { "" } else { ": " }, &about]);
        }
        Some(text)
    }

    /// The one that is named, by its name or id, or else all. There is at least one.
    fn chosen_collections(&self, by: &Principal, name: Option<String>) -> Result<Vec<Arc<CollectionRow>>> {
        let rows = self.permitted_collections(by);
        if rows.is_empty() {
            return Err(Failure::permanent(
                "there is no collection that may be used here. Make one on the Knowledge page",
            ));
        }
        let Some(name) = given(name) else { return Ok(rows) };
        let named = self.knowledge.known_as(by.space, &name).filter(|row| by.may_use_collection(&row.name));
        named.map(|row| vec![row]).ok_or_else(|| {
            let remedy = suggest(&name, rows.iter().map(|row| row.name.as_str()));
            Failure::permanent(format!("there is no collection `{}` that may be used here. {remedy}", excerpt(&name)))
        })
    }
}

/// Models fill in what they mean to leave out.
fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

fn warn_if_keyword_only(call: &Call, why: Option<&str>) {
    if let Some(why) = why {
        call.log(Level::Warn, format!("Only keywords count while the embedding model is not serving: {why}"));
    }
}

struct Search(Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SearchArgs {
    #[schemars(transform = label("Words or a question", "关键词或问题"))]
    query: String,
    /// All, if left out.
    #[schemars(transform = label("Collection", "知识库").help("不选则搜索全部知识库。").widget(Widget::Collection))]
    collection: Option<String>,
    /// As the space's search settings say, if left out.
    #[schemars(range(min = 1, max = 100))]
    #[schemars(transform = label("Most passages", "最多返回段数").help("不填则按检索设置。").advanced())]
    limit: Option<usize>,
}

impl Skill for Search {
    type Args = SearchArgs;

    const SPEC: Spec = Spec {
        name: KNOWLEDGE_SEARCH,
        group: Group::Ai,
        title: Label { en: "Search knowledge", zh: "检索知识库" },
        description: Label {
            en: "Finds passages in the knowledge collections.", zh: "在知识库中查找相关的段落。"
        },
        effect: Effect::Read,
        outputs: &[
            ["passages", "Passages", "找到的段落"],
            ["count", "Number of passages", "段落数"],
            ["keyword_only", "Why only keywords counted", "仅按关键词检索的原因"],
        ],
    };

    async fn call(&self, SearchArgs { query, collection, limit }: SearchArgs, call: &Call) -> Result<Answer> {
        let (app, by) = self.0.enter(call).await?;
        let collections = app.chosen_collections(by, collection)?;
        let FoundPassages { items, keyword_only, .. } =
            app.search_collections(by.space, &collections, KnowledgeQuery { query, limit }).await?;
        warn_if_keyword_only(call, keyword_only.as_deref());
        Ok(Answer::Done(json!({"passages": items, "count": items.len(), "keyword_only": keyword_only})))
    }
}

struct Insert(Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-timeout" = "30m"))]
struct InsertArgs {
    /// Needed if there are several.
    #[schemars(transform = label("Collection", "知识库").help("有多个知识库时必须选择。").widget(Widget::Collection))]
    collection: Option<String>,
    /// A file, in place of text.
    #[schemars(transform = label("File", "文件").help("与文本二选一。").widget(Widget::File).example("manuals/pump.pdf"))]
    path: Option<String>,
    #[schemars(transform = label("Text", "文本").widget(Widget::Text))]
    text: Option<String>,
    /// Needed with text.
    #[schemars(transform = label("Document name", "文档名称").help("加入文本时必须填写。"))]
    name: Option<String>,
    /// They are deleted once this one is indexed. Otherwise they stay beside it.
    #[serde(default)]
    #[schemars(transform = label("Replace older documents of this name", "替换同名的旧文档")
        .help("新文档索引完成后删除旧文档。否则新旧并存。").advanced())]
    replace: bool,
}

impl Skill for Insert {
    type Args = InsertArgs;

    const SPEC: Spec = Spec {
        name: "knowledge.insert",
        group: Group::Ai,
        title: Label { en: "Add to knowledge", zh: "加入知识库" },
        description: Label {
            en: "Adds a text or a file to a knowledge collection.",
            zh: "把一段文本或一个文件加入知识库。",
        },
        effect: Effect::Write,
        outputs: &[
            ["document", "Document name", "文档名称"],
            ["document_id", "Document id", "文档 ID"],
            ["passages", "Number of passages", "段落数"],
            ["keyword_only", "Why only keywords count", "仅按关键词检索的原因"],
        ],
    };

    fn is_repeatable(&self, _: &InsertArgs) -> bool {
        true
    }

    async fn call(&self, args: InsertArgs, call: &Call) -> Result<Answer> {
        let (app, by) = self.0.enter(call).await?;
        let collection = match &app.chosen_collections(by, args.collection)?[..] {
            [only] => only.id,
            _ => return Err(Failure::permanent("there are several collections. Say which in `collection`")),
        };
        app.store.note_use(by.space, collection, app.engine.now());
        let replace = args.replace;
        let incoming = match (given(args.text), given(args.path), given(args.name)) {
            (Some(text), None, Some(name)) => NewDocument { name, text, replace }.into(),
            (None, Some(path), name) => {
                let files = call.files();
                let read = move || Ok(Incoming::file(path.clone(), files.read(&path, MOST_DOCUMENT_BYTES)?));
                off_thread(read).await?.called(name, replace)
            }
            _ => return Err(Failure::permanent("give either `text` with a `name`, or a `path`")),
        };
        let actor = app.actor_behind(by).await?;
        let (adder, by_whom) = (app.clone(), actor.clone());
        let mut document = to_its_end(async move { adder.add_document(&by_whom, collection, incoming).await }).await?;
        let mut glance = SHORTEST_GLANCE;
        while !matches!(document.status, DocumentStatus::Ready | DocumentStatus::Failed) {
            tokio::time::sleep(glance).await;
            glance = LONGEST_GLANCE.min(glance * 2);
            document = app.knowledge_document(&actor, collection, document.id).await?;
        }
        let Document { id, name, error, warnings, passages, keyword_only, .. } = document;
        if let Some(error) = error {
            return Err(Failure::permanent(format!("`{}`: {}", name, error)));
        }
        warnings.into_iter().for_each(|warning| call.log(Level::Warn, warning));
        warn_if_keyword_only(call, keyword_only.as_deref());
        Ok(Answer::Done(
            json!({"document": name, "document_id": id, "passages": passages, "keyword_only": keyword_only}),
        ))
    }
}
