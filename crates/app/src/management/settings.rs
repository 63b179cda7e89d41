//! `settings.read` and `settings.change`. Each names the settings that it touches, so a new one is closed to agents.

use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use lingshu_skills::form::label;
use lingshu_task::Language;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Errand, Question};
use crate::backend::{Backend, to_its_end};
use crate::{Error, Settings, SettingsChange};

const OUTPUTS: &[[&str; 3]] = &[
    ["timezone", "Time zone", "时区"],
    ["language", "Language of alerts", "告警语言"],
    ["outbound_allow", "Addresses open to all", "所有人可访问的地址"],
    ["cors_origins", "Origins that may call the API", "可调用接口的来源"],
    ["process_network", "Members' commands have the network", "成员的命令可联网"],
];

/// A member is refused before anyone is asked.
async fn ask_admin(words: [&str; 2], backend: &Backend, call: &Call) -> Result<Question, Failure> {
    let errand = Errand::of(backend, call).await?;
    errand.actor.require_powers()?;
    let mut question = errand.question("").await?;
    question.say(words);
    Ok(question)
}

pub struct Read(pub Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("properties" = {}))]
pub struct Nothing {}

impl Skill for Read {
    type Args = Nothing;

    const SPEC: Spec = Spec {
        name: "settings.read",
        group: Group::Management,
        title: Label { en: "Read the settings", zh: "读取系统设置" },
        description: Label { en: "Reads the server's settings.", zh: "读取服务器的设置，仅限管理员。" },
        effect: Effect::Read,
        outputs: OUTPUTS,
    };

    async fn question(&self, _: &Nothing, call: &Call) -> Result<Option<String>, Failure> {
        Ok(ask_admin(["Read the server's settings?", "读取服务器的设置？"], &self.0, call).await?.put())
    }

    async fn call(&self, _: Nothing, call: &Call) -> Result<Answer, Failure> {
        let Errand { app, actor, .. } = Errand::of(&self.0, call).await?;
        let settings = json!(app.settings(&actor)?);
        Ok(Answer::Done(OUTPUTS.iter().map(|[key, ..]| (*key, settings[*key].clone())).collect()))
    }
}

pub struct Change(pub Backend);

// Nothing here may grant a right, lift a limit or name a command.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangeArgs {
    /// Such as Asia/Tokyo.
    #[schemars(transform = label("Time zone", "时区").example("Asia/Shanghai"))]
    timezone: Option<String>,
    /// Of alerts.
    #[schemars(transform = label("Language of alerts", "告警语言").choices(&[["zh", "Chinese", "中文"], ["en", "English", "英文"]]))]
    language: Option<Language>,
}

impl Skill for Change {
    type Args = ChangeArgs;

    const SPEC: Spec = Spec {
        name: "settings.change",
        group: Group::Management,
        title: Label { en: "Change the settings", zh: "修改系统设置" },
        description: Label {
            en: "Changes the server's settings.", zh: "修改服务器的设置，仅限管理员。"
        },
        effect: Effect::Write,
        outputs: OUTPUTS.split_at(2).0,
    };

    async fn question(&self, args: &ChangeArgs, call: &Call) -> Result<Option<String>, Failure> {
        let words = ["Change the server's settings, for all users?", "修改服务器的设置（对所有用户生效）？"];
        let mut question = ask_admin(words, &self.0, call).await?;
        if args.timezone.is_none() && args.language.is_none() {
            return Err(Failure::permanent("name a setting to change"));
        }
        if let Some(zone) = &args.timezone {
            lingshu_schedule::zone(zone)
                .map_err(|error| Error::bad_field("timezone", "unknown_timezone", error.message, error.remedy))?;
            question.fact(["Time zone", "时区"], zone);
        }
        if let Some(language) = args.language {
            question
                .fact(["Language of alerts", "告警语言"], if language == Language::Zh { "中文" } else { "English" });
        }
        Ok(question.put())
    }

    async fn call(&self, ChangeArgs { timezone, language }: ChangeArgs, call: &Call) -> Result<Answer, Failure> {
        let Errand { app, actor, .. } = Errand::of(&self.0, call).await?;
        let change = SettingsChange { timezone, language, ..SettingsChange::default() };
        let Settings { timezone, language, .. } =
            to_its_end(async move { app.change_settings(&actor, change).await }).await?;
        Ok(Answer::Done(json!({"timezone": timezone, "language": language})))
    }
}
