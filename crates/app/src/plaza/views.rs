//! The shapes that the plazas are asked and answer in.

use lingshu_core::{Id, ListingAction, ListingKind, Time};
use lingshu_template::{OutsideAuth, OutsideProtocol, Right, Slot, Template};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// What a card says of a template.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ListingCard {
    pub name: String,
    pub description: String,
    pub category: String,
    pub tags: Vec<String>,
    /// Whom it is credited to. For an outside agent, its provider.
    pub contributor: String,
}

/// A template in a plaza or a team. A shipped one is in the language of `Accept-Language`.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Listing {
    pub id: Id,
    pub kind: ListingKind,
    #[serde(flatten)]
    pub card: ListingCard,
    /// The team that it is shared in; null in a plaza.
    #[schema(required)]
    pub team: Option<Id>,
    /// The latest.
    pub version: i32,
    /// How often it has been imported, taken into use or asked through its API.
    pub uses: i64,
    /// The mean of its ratings, from 1 to 5; null if it has none.
    #[schema(required)]
    pub rating: Option<f64>,
    pub ratings: i64,
    #[schema(required)]
    pub my_rating: Option<i32>,
    /// The caller is its author.
    pub is_mine: bool,
    pub is_shipped: bool,
    /// The caller may withdraw it: as its author, or as an admin of its plaza or team.
    pub may_withdraw: bool,
    pub withdrawn: bool,
    pub created_at: Time,
    /// Of its latest version.
    pub updated_at: Time,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ListingDetail {
    #[serde(flatten)]
    pub listing: Listing,
    /// The version that `template`, `slots` and `rights` are of.
    pub shown_version: i32,
    pub template: Template,
    pub slots: Vec<Slot>,
    pub rights: Vec<Right>,
    /// The agent by which the caller's space uses it as it is.
    #[schema(required)]
    pub my_agent: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Plaza {
    Task,
    /// Outside agents too.
    Agent,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ListingOrder {
    /// The latest version first.
    #[default]
    New,
    Used,
    /// By mean rating, and then by the number of ratings.
    Rated,
}

/// Which listings a request is about.
#[derive(Clone, Copy, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ShelfQuery {
    /// Both plazas unless named.
    #[param(inline)]
    pub kind: Option<Plaza>,
    /// A team's shared templates, instead of the plazas'.
    pub team: Option<Id>,
    /// Only the caller's own, withdrawn ones too.
    pub mine: Option<bool>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ListingQuery {
    /// Words that must all be in its name, description, category, tags or contributor.
    pub q: Option<String>,
    pub tag: Option<String>,
    pub category: Option<String>,
    #[param(inline)]
    pub sort: Option<ListingOrder>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ListingVersionQuery {
    /// The latest unless named.
    pub version: Option<i32>,
}

/// Up to six of each. A plaza that nobody has used or rated has none.
#[derive(Debug, Serialize, ToSchema)]
pub struct Picks {
    /// The most used.
    pub popular: Vec<Listing>,
    /// The best of those with a mean of four stars or more.
    pub well_rated: Vec<Listing>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct LabelCount {
    pub name: String,
    pub count: i64,
}

/// Up to 200 of each, the commonest first.
#[derive(Debug, Serialize, ToSchema)]
pub struct ListingLabels {
    pub tags: Vec<LabelCount>,
    pub categories: Vec<LabelCount>,
}

/// What is left out stays as it is. Other changes are new versions.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListingChange {
    pub name: Option<String>,
    pub description: Option<String>,
    pub category: Option<String>,
    pub tags: Option<Vec<String>>,
    pub contributor: Option<String>,
    /// False offers it again. What an admin has withdrawn, only an admin can.
    pub withdrawn: Option<bool>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Withdrawal {
    /// Also delete its versions, ratings and feedback, for good. Its history stays.
    pub erase: Option<bool>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ListingVersion {
    pub version: i32,
    #[schema(required)]
    pub note: Option<String>,
    pub created_at: Time,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ListingEvent {
    pub id: Id,
    pub template: Id,
    pub kind: ListingKind,
    /// The template's, at the time.
    pub name: String,
    pub version: i32,
    pub action: ListingAction,
    /// Null where someone else imported or used a plaza's template.
    #[schema(required)]
    pub by: Option<String>,
    /// The caller did it.
    pub is_mine: bool,
    pub at: Time,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Rating {
    /// From 1 to 5. Null takes the rating back.
    #[schema(required)]
    pub stars: Option<i32>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FeedbackDraft {
    /// At most 2,000 characters.
    pub text: String,
}

/// Only its sender and the template's author read it. For a shipped template, the server's admins do.
#[derive(Debug, Serialize, ToSchema)]
pub struct Feedback {
    pub id: Id,
    pub from: String,
    pub version: i32,
    pub text: String,
    pub is_mine: bool,
    pub created_at: Time,
}

/// An agent that another program serves. It takes no key: each caller brings their own.
#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OutsideRegistration {
    pub name: String,
    /// The caller unless named.
    pub provider: String,
    pub description: String,
    pub category: String,
    pub tags: Vec<String>,
    /// It takes a POST of JSON. For `openai`, `/chat/completions` is added if it is missing.
    pub url: String,
    /// Unless named, `openai` if there is a `model`, and otherwise `json`.
    pub protocol: Option<OutsideProtocol>,
    pub auth: OutsideAuth,
    /// The header that carries the key, for `auth: header`.
    pub header: Option<String>,
    /// For `openai`: the model's or agent's name there.
    pub model: Option<String>,
    /// For `json`: a request's body.
    #[schema(value_type = Option<Object>)]
    pub example: Option<serde_json::Value>,
    /// For `json`: where the body holds the message, such as `query` or `input.text`.
    pub message: String,
    /// For `json`: where the reply holds the answer, such as `data.answer`. The whole reply, if it is left out.
    pub answer: String,
    /// Shares it in this team, instead of the plaza.
    pub team: Option<Id>,
    /// The caller's listing of which this is the next version.
    pub replaces: Option<Id>,
    /// False deletes the earlier versions.
    pub keep_old: Option<bool>,
    pub note: Option<String>,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Adoption {
    /// The agent's; the template's unless named.
    pub name: Option<String>,
    /// The caller's own key to an outside agent. It is kept in a new connection, or replaces the key there.
    pub key: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlazaQuestion {
    pub message: String,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct BaseQuery {
    /// Where the caller reaches Lingshu, such as `https://example.org/lingshu/`. By the request's `Host` unless named.
    pub base: Option<String>,
}

/// A request that works as shown.
#[derive(Debug, Serialize, ToSchema)]
pub struct ApiCall {
    /// It takes a POST.
    pub address: String,
    /// Such as `Authorization: Bearer $LINGSHU_API_KEY`; null if there is none.
    #[schema(required)]
    pub authentication: Option<String>,
    /// The shell variable that `curl` reads the caller's key from.
    #[schema(required)]
    pub key_variable: Option<String>,
    /// The body.
    #[schema(value_type = Object)]
    pub example: serde_json::Value,
    /// Where the reply holds the answer, such as `output.text`.
    pub answer: String,
    /// For a POSIX shell.
    pub curl: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct AgentApi {
    /// Lingshu's API or, for an outside agent, its provider's.
    #[serde(flatten)]
    pub call: ApiCall,
    /// For an outside agent: the same through Lingshu, once the caller has taken it into use.
    #[schema(required)]
    pub through_lingshu: Option<ApiCall>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StepTemplateDraft {
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub skill: String,
    /// It need not be complete.
    #[serde(default)]
    #[schema(value_type = Object)]
    pub with: serde_json::Map<String, serde_json::Value>,
}

/// Its maker's alone, in whichever space they work.
#[derive(Debug, Serialize, ToSchema)]
pub struct StepTemplate {
    pub id: Id,
    pub name: String,
    pub description: String,
    pub skill: String,
    #[schema(value_type = Object)]
    pub with: serde_json::Map<String, serde_json::Value>,
    pub created_at: Time,
    pub updated_at: Time,
}
