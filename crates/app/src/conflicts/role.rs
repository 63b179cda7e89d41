//! Skills that do not go with what an agent is meant to be.

use std::sync::LazyLock;

use lingshu_core::{Effect, excerpt};
use lingshu_gate::AgentRole;
use regex::Regex;

use super::words::{pattern, plain_clauses};
use super::{Conflict, ConflictKind, Subject, rules};

const MOST_NAMED: usize = 8;
/// They tell a person or keep a note, and change none of what the agent looks at.
const HARMLESS: [&str; 2] = ["notify.send", "memory.remember"];

/// A clause about the agent as a whole. 只读取 is "read just", and a read-only replica is not the agent.
static READ_ONLY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)
        ^(you\ are|you're|be|stay|remain|(you\ )?(work|operate|act|have))?(\s*(strictly|always|a|an|in|as)\s)*\s*
            read[-\ ]?only(\ (mode|access|analysis|analyst|agent|assistant|role))?$
        | ^(you\ are|you're)\ (an?\ )?(strictly\ )?read[-\ ]?only\s
        | ^(you\ )?(must\ )?(never|do\ not|don't|may\ not|must\ not|cannot)\ ((write|change|modify|delete|or|and)\ )*
            (write|change|modify)\ (or\ delete\ )?(anything|any\ data)$
        | ^(你|本智能体)?(是|为|保持|仅有|只有|只做|仅做|仅限|严格|始终|一个|一名|一位|权限[为是:：])*只读
            (的|不写|模式|权限|访问|操作|分析|数据|师|员|助手|智能体|角色)*$
        | ^你?(不得|禁止|严禁|不能|不可|不要|绝不|不)(写入|修改|删除|更改|[或和、])*(写入|修改|更改)([或和、]删除)?任何(数据|内容|东西)$
        | ^你?(不得|禁止|严禁|不能|不要|不)(做|执行|进行)?(任何)?写入?操作$",
    )
});
static READ_ONLY_DATABASES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)
        ^(you\ have\ )?read[-\ ]?only\ access\ to\ (the\ |all\ )?databases?$
        | ^(the\ |all\ )?databases?\ (is|are)\ read[-\ ]?only$
        | ^对?数据库(是|保持|只有|仅有)?只读(的|权限|访问)?$ | ^只读访问数据库$",
    )
});

pub(super) fn conflicts(subject: &Subject) -> Vec<Conflict> {
    let role = subject.agent.role.unwrap_or(AgentRole::General);
    [read_only(subject), foreign_skills(subject, role), missing_skills(subject, role)].into_iter().flatten().collect()
}

fn read_only(subject: &Subject) -> Option<Conflict> {
    let agent = subject.agent;
    let saying = |words: &Regex| {
        let mut clauses =
            [&agent.boundaries, &agent.duties, &agent.soul].into_iter().flat_map(|text| plain_clauses(text));
        clauses.find(|clause| words.is_match(&clause.to_lowercase())).map(excerpt)
    };
    let (words, scope) = match agent.role {
        Some(AgentRole::ReadOnlyAnalysis) => (None, ""),
        _ => saying(&READ_ONLY)
            .map(|words| (Some(words), ""))
            .or_else(|| Some((Some(saying(&READ_ONLY_DATABASES)?), "sql.")))?,
    };
    let denials = rules::Denials::of(subject);
    let writes = |name: &str, effect| {
        effect != Effect::Read && name.starts_with(scope) && !HARMLESS.contains(&name) && !denials.stop_writes_of(name)
    };
    let (remove_skills, names) = skills_that(subject, writes)?;
    let message = match words {
        Some(words) => format!("the soul says `{words}`, but the agent can make changes with `{names}`"),
        None => format!("the role is read-only, but the agent can make changes with `{names}`"),
    };
    let fix = "Take those skills away, or add a rule that denies their writes.";
    Some(Conflict { remove_skills, ..Conflict::new(ConflictKind::ReadOnlyWrites, message, fix) })
}

/// Only skills that can do harm, and that the role has no use for.
fn foreign_skills(subject: &Subject, role: AgentRole) -> Option<Conflict> {
    let foreign: &[&str] = match role {
        AgentRole::TextAnalysis => &["ssh.run", "sql.execute"],
        AgentRole::DataAnalysis => &["ssh.run"],
        AgentRole::InformationRetrieval => &["ssh.run", "sql.execute", "sql.insert", "file.delete"],
        AgentRole::SecurityReview => &["sql.execute", "sql.insert", "file.delete"],
        _ => return None,
    };
    let (remove_skills, names) = skills_that(subject, |name, _| foreign.contains(&name))?;
    let message = format!("an agent in this role has no need of `{names}`");
    let fix = "Take those skills away, or choose another role.";
    Some(Conflict { remove_skills, ..Conflict::new(ConflictKind::RoleMismatch, message, fix) })
}

/// The other roles can work on what they are told.
fn missing_skills(subject: &Subject, role: AgentRole) -> Option<Conflict> {
    const SOURCES: [&str; 6] = ["web.", "sql.query", "file.read", "document.read", "table.read", "knowledge.search"];
    const FOR_ANY_WORK: [&str; 9] =
        ["http.", "ssh.", "shell.", "script.", "pack.run", "task.run", "agent.run", "api.", "mcp."];
    let (usual, sources): (_, &[&str]) = match role {
        AgentRole::DataCollection => ("web.fetch", &SOURCES),
        AgentRole::InformationRetrieval => ("knowledge.search", &SOURCES),
        AgentRole::Operations => ("ssh.run", &["sql.", "file.", "task."]),
        _ => return None,
    };
    // An MCP server's tools are known only once it has answered.
    let named = subject.agent.skills.iter().filter(|name| name.starts_with("mcp.") && subject.agent.permits(name));
    let mut skills = subject.skills.iter().map(|(name, _)| name).chain(named);
    let has_one = skills.any(|name| sources.iter().chain(&FOR_ANY_WORK).any(|start| name.starts_with(start)));
    let message = format!("the agent may use no skill that this role needs, such as `{usual}`");
    (!has_one).then(|| {
        Conflict::new(
            ConflictKind::RoleMismatch,
            message,
            "Permit such a skill and its category, or choose another role.",
        )
    })
}

/// All of them, and the first few for a message.
fn skills_that(subject: &Subject, test: impl Fn(&str, Effect) -> bool) -> Option<(Vec<String>, String)> {
    let skills = Vec::from_iter(
        subject.skills.iter().filter(|(name, effect)| test(name, *effect)).map(|(name, _)| name.clone()),
    );
    let more = (skills.len() > MOST_NAMED).then_some("…");
    let names = Vec::from_iter(skills.iter().take(MOST_NAMED).map(String::as_str).chain(more)).join("`, `");
    (!skills.is_empty()).then_some((skills, names))
}
