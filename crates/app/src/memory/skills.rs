//! `memory.search` and `memory.remember`. Every request of the default agent carries them, so they say little.

use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Principal, Registry, Risk, Skill, Spec};
use lingshu_skills::form::{Widget, label};
use lingshu_store::Changes;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::editing::Remembering;
use super::{MemoryHit, MemoryHits, NewMemoryItem, Owner, own_words};
use crate::backend::{Backend, to_its_end};

pub const MEMORY_SEARCH: &str = "memory.search";

pub(crate) fn register(registry: &mut Registry, backend: &Backend) {
    registry.add(Search(backend.clone()));
    registry.add(Remember(backend.clone()));
}

fn owner(by: &Principal) -> Result<Owner, Failure> {
    Owner::at_work(by)
        .ok_or_else(|| Failure::permanent("memory belongs to an agent. Choose one in the task's settings"))
}

struct Search(Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SearchArgs {
    #[schemars(transform = label("Search for", "搜索"))]
    query: String,
    #[schemars(range(min = 1, max = 50), transform = label("Most results", "最多返回条数").advanced())]
    limit: Option<usize>,
}

impl Skill for Search {
    type Args = SearchArgs;

    const SPEC: Spec = Spec {
        name: MEMORY_SEARCH,
        group: Group::Ai,
        title: Label { en: "Search memory", zh: "搜索记忆" },
        description: Label {
            en: "Searches saved facts and daily notes.", zh: "搜索智能体记住的事实和每日记录。"
        },
        effect: Effect::Read,
        outputs: &[["rows", "Memories", "记忆"], ["keyword_only", "Why only by keyword", "仅按关键词搜索的原因"]],
    };

    async fn call(&self, SearchArgs { query, limit }: SearchArgs, call: &Call) -> Result<Answer, Failure> {
        let (app, by) = self.0.enter(call).await?;
        let MemoryHits { items, keyword_only } = match app.glance(owner(by)?).await? {
            Some(glance) => app.hits_in(&glance.row, &query, limit).await?,
            None => MemoryHits::default(),
        };
        let row = |MemoryHit { item, passage, .. }| json!({"day": item.day, "kind": item.kind, "text": passage});
        Ok(Answer::Done(json!({"rows": Vec::from_iter(items.into_iter().map(row)), "keyword_only": keyword_only})))
    }
}

struct Remember(Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RememberArgs {
    #[schemars(transform = label("What to remember", "要记住的内容").widget(Widget::Text))]
    text: String,
    /// For their preferences and dates.
    #[serde(default)]
    #[schemars(transform = label("In the user's profile", "写入用户画像").help("用于用户的偏好和重要日期。"))]
    profile: bool,
    /// An outdated fact's text.
    #[schemars(transform = label("In place of", "替换").help("已过时的那条记忆的原文。"))]
    replaces: Option<String>,
}

impl Skill for Remember {
    type Args = RememberArgs;

    const SPEC: Spec = Spec {
        name: "memory.remember",
        group: Group::Ai,
        title: Label { en: "Remember", zh: "记住" },
        description: Label {
            en: "Saves a fact, in the user's own words.", zh: "把一条事实存入智能体的记忆。"
        },
        effect: Effect::Write,
        outputs: &[
            ["remembered", "What is remembered", "记住的内容"],
            ["new", "It was not known before", "是新内容"],
            ["replaced", "Another was replaced", "替换了旧内容"],
        ],
    };

    /// To replace is to forget, which the person's words do not cover.
    fn risk(&self, args: &RememberArgs) -> Option<Risk> {
        let (fact, only_adds) = (args.text.clone(), args.replaces.as_deref().is_none_or(str::is_empty));
        only_adds.then(|| Risk::UnlessSaid(Box::new(move |message| own_words::repeats(&fact, message))))
    }

    fn is_repeatable(&self, _: &RememberArgs) -> bool {
        true
    }

    async fn call(
        &self,
        RememberArgs { text, profile, replaces }: RememberArgs,
        call: &Call,
    ) -> Result<Answer, Failure> {
        let (app, by) = self.0.enter(call).await?;
        let (owner, day) = (owner(by)?, app.today_in(&by.timezone)?);
        let remembering = Remembering { new: NewMemoryItem { text, profile }, replaces, origin: "agent", day };
        let done = to_its_end(async move { app.remember(owner, remembering, Changes::default()).await }).await?;
        Ok(Answer::Done(json!({"remembered": done.item.text, "new": done.is_new, "replaced": done.has_replaced})))
    }
}
