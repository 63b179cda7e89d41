//! When and how a task asks for a person's attention.

use jiff::civil;
use lingshu_core::{Field, Problem, excerpt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct AlertPolicy {
    /// Alert after this many failures in a row; 1 unless named, and 0 for never.
    #[schemars(range(max = 1_000_000))]
    pub failures: u32,
    /// Alert if no run has succeeded by this time of day, as `HH:MM` in the task's zone.
    pub need_by: Option<String>,
    /// Its alerts make a sound.
    pub sound: bool,
    /// A notification for each success.
    pub on_success: bool,
    /// Where alerts, recoveries and requests for approval are sent, besides the app.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 10))]
    pub channels: Vec<Channel>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[schema(as = AlertChannel)]
pub struct Channel {
    /// One that `notify.send` can use.
    #[schemars(length(max = 200))]
    pub connection: String,
    /// As for `notify.send`.
    #[schemars(length(max = 100))]
    pub to: Vec<String>,
    /// The server's, unless named.
    pub language: Option<Language>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    Zh,
    En,
}

impl Default for AlertPolicy {
    fn default() -> AlertPolicy {
        AlertPolicy::DEFAULT
    }
}

impl AlertPolicy {
    pub const DEFAULT: AlertPolicy =
        AlertPolicy { failures: 1, need_by: None, sound: false, on_success: false, channels: Vec::new() };

    pub fn is_default(&self) -> bool {
        *self == AlertPolicy::DEFAULT
    }

    /// `need_by`, if it can be read.
    pub fn time_of_day(&self) -> Option<civil::Time> {
        let (hour, minute) = self.need_by.as_ref()?.trim().split_once([':', '：'])?;
        let number = |digits: &str| digits.parse::<u8>().ok().and_then(|number| i8::try_from(number).ok());
        civil::Time::new(number(hour)?, number(minute).filter(|_| minute.len() == 2)?, 0, 0).ok()
    }

    /// With `need_by` spelt as `HH:MM`, or left out if it is no time.
    pub(crate) fn checked(&self, problems: &mut Vec<Problem>) -> AlertPolicy {
        let need_by = self.time_of_day().map(|time| format!("{:02}:{:02}", time.hour(), time.minute()));
        if let (Some(written), None) = (&self.need_by, &need_by) {
            let message = format!("`{}` is not a time of day", excerpt(written));
            problems.push(Field::new("alerts.need_by").problem("bad_time", message, "Write it like 08:30."));
        }
        for (index, _) in self.channels.iter().enumerate().filter(|(_, channel)| channel.connection.is_empty()) {
            let field = Field::new("alerts.channels").index(index).key("connection");
            problems.push(field.problem("missing", "no channel is chosen", "Choose one, or remove this entry."));
        }
        AlertPolicy { need_by, ..self.clone() }
    }
}
