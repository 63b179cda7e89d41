//! Connections of kind `variable`. A script can read what it is given, so no other kind's secret is given to one.

use lingshu_core::Problem;
use lingshu_gate::{Call, Connection, Failure, Label};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::connection::{About, Config};
use crate::{Finding, Verdict};

pub const VARIABLE_KIND: &str = "variable";

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("properties" = {}, "x-needs-secret" = true))]
pub struct VariableConfig {}

impl Config for VariableConfig {
    const KIND: &str = VARIABLE_KIND;
    const ABOUT: About = About {
        title: Label { en: "Key for skill packs", zh: "技能包密钥" },
        description: Label {
            en: "A key or another value that fills a skill pack's variable.",
            zh: "用来填入技能包变量的密钥或其他值。",
        },
        secret: Label { en: "Value", zh: "值" },
        secret_help: Label {
            en: "The scripts of the packs that you give it to can read it.",
            zh: "使用它的技能包中的脚本可以读到这个值。",
        },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        *secret = secret.as_deref().map(|value| value.trim().to_owned());
        Ok(())
    }

    async fn test(connection: &Connection, _: &Call) -> Result<Finding, Failure> {
        connection.secret.as_ref().ok_or_else(|| Failure::permanent("no value has been entered"))?;
        Ok(Verdict::Reached.because("it has a value, which only a pack that uses it can try"))
    }
}
