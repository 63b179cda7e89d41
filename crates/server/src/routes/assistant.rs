use lingshu_app::{
    AssistantStatus, CompressionProposal, Conflict, ConflictDraft, List, RuleProposal, RuleSentence, RulesToCompress,
    SoulProposal, SoulToCompress, SoulToRewrite,
};
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::extract::{Body, Caller};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(read_assistant))
        .routes(routes!(rewrite_soul))
        .routes(routes!(compress_soul))
        .routes(routes!(propose_rule))
        .routes(routes!(propose_compression))
        .routes(routes!(review_conflicts))
}

/// Read whether the assistant is ready
#[utoipa::path(get, path = "/assistant", tag = "assistant", responses((status = 200, body = AssistantStatus)))]
async fn read_assistant(app: Shared, Caller(actor): Caller) -> Answer<AssistantStatus> {
    ok(app.assistant_status(&actor).await)
}

/// Have a soul rewritten as an instruction asks; nothing is saved
#[utoipa::path(
    post, path = "/assistant/rewrite-soul", tag = "assistant",
    request_body = SoulToRewrite, responses((status = 200, body = SoulProposal))
)]
async fn rewrite_soul(app: Shared, Caller(actor): Caller, Body(asked): Body<SoulToRewrite>) -> Answer<SoulProposal> {
    ok(app.rewrite_soul(&actor, asked).await)
}

/// Have a soul shortened; nothing is saved
#[utoipa::path(
    post, path = "/assistant/compress-soul", tag = "assistant",
    request_body = SoulToCompress, responses((status = 200, body = SoulProposal))
)]
async fn compress_soul(app: Shared, Caller(actor): Caller, Body(asked): Body<SoulToCompress>) -> Answer<SoulProposal> {
    ok(app.compress_soul(&actor, asked).await)
}

/// Have a sentence turned into a rule; nothing is saved
#[utoipa::path(
    post, path = "/assistant/rule", tag = "assistant",
    request_body = RuleSentence, responses((status = 200, body = RuleProposal))
)]
async fn propose_rule(app: Shared, Caller(actor): Caller, Body(asked): Body<RuleSentence>) -> Answer<RuleProposal> {
    ok(app.propose_rule(&actor, asked).await)
}

/// Get a report of the rules to merge and to archive; nothing is saved
#[utoipa::path(
    post, path = "/assistant/compress-rules", tag = "assistant",
    request_body = RulesToCompress, responses((status = 200, body = CompressionProposal))
)]
async fn propose_compression(
    app: Shared,
    Caller(actor): Caller,
    Body(asked): Body<RulesToCompress>,
) -> Answer<CompressionProposal> {
    ok(app.compress_rules(&actor, asked).await)
}

/// Find the conflicts in a draft, by code and then by the model
#[utoipa::path(
    post, path = "/assistant/conflicts", tag = "assistant",
    request_body = ConflictDraft, responses((status = 200, body = List<Conflict>))
)]
async fn review_conflicts(
    app: Shared,
    Caller(actor): Caller,
    Body(draft): Body<ConflictDraft>,
) -> Answer<List<Conflict>> {
    ok(app.review_conflicts(&actor, draft).await.map(|items| List { items, next: None }))
}
