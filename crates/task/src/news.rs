//! What a task's channels are told, and the small task that tells one of them.

use jiff::tz::TimeZone;
use lingshu_core::{Id, NotificationKind, OverdueCause, Time};
use serde_json::{Value, json};

use crate::alerts::{Channel, Language};

pub struct News<'a> {
    pub kind: NotificationKind,
    pub task: &'a str,
    /// In English and in Chinese.
    pub detail: [&'a str; 2],
    /// The time of day of a missed deadline, and why it was missed.
    pub miss: Option<(&'a str, OverdueCause)>,
    pub run: Option<Id>,
    pub at: Time,
    pub timezone: &'a str,
}

impl News<'_> {
    /// Its input is `News::input`. The retries last for about an hour.
    pub fn document() -> Value {
        let with = ["connection", "to", "title", "message"].map(|key| (key, ["{{ input.", key, " }}"].concat()));
        let with = Value::from_iter(with);
        json!({"name": "alert", "steps": [{"id": "send", "skill": "notify.send", "with": with, "retries": 10, "backoff": "10s"}]})
    }

    pub fn input(&self, channel: &Channel, usual: Language) -> Value {
        let is_chinese = channel.language.unwrap_or(usual) == Language::Zh;
        let say = |[en, zh]: [&'static str; 2]| if is_chinese { zh } else { en };
        let (headline, detail) = match self.kind {
            NotificationKind::Recovered => (["Recovered", "已恢复"], None),
            NotificationKind::TriggerFailing => (["Trigger failing", "触发条件异常"], Some(["Error: ", "错误："])),
            NotificationKind::TriggerRecovered => (["Trigger works again", "触发条件已恢复"], None),
            NotificationKind::RuleWarning => (["Warning", "规则警告"], Some(["Cause: ", "原因："])),
            NotificationKind::Overdue => (["Overdue", "未按时完成"], Some(["Cause: ", "原因："])),
            NotificationKind::ApprovalNeeded => (["Needs approval", "等待审批"], Some(["Question: ", "审批内容："])),
            NotificationKind::WriteUncertain => (["Needs checking", "需要核实"], Some(["Error: ", "错误："])),
            _ => (["Failed", "执行失败"], Some(["Error: ", "错误："])),
        };
        let detail_in_chinese = self.miss.filter(|_| is_chinese).map(|(time, cause)| {
            let why = match cause {
                OverdueCause::Stopped => "任务处于停止状态",
                OverdueCause::Skipped => "这一次定时被跳过了",
                OverdueCause::NotStarted => "届时还没有开始执行",
                OverdueCause::StillRunning => "届时还没有执行完",
                OverdueCause::Failed => "执行失败了",
            };
            format!("应在 {time} 前完成，但{why}")
        });
        let zone = lingshu_schedule::zone(self.timezone).unwrap_or(TimeZone::UTC);
        let time = format!("{} ({})", self.at.timestamp().to_zoned_datetime(zone).strftime("%F %T"), self.timezone);
        let lines = [
            detail.map(|label| {
                [say(label), detail_in_chinese.as_deref().unwrap_or(self.detail[usize::from(is_chinese)])].concat()
            }),
            Some([say(["Time: ", "时间："]), &time].concat()),
            self.run.map(|run| [say(["Run: ", "执行编号："]), &run.to_string()].concat()),
        ];
        json!({
            "connection": channel.connection,
            "to": channel.to,
            "title": format!("[{}] {} · {}", say(["Lingshu", "灵枢"]), self.task, say(headline)),
            "message": Vec::from_iter(lines.into_iter().flatten()).join("\n"),
        })
    }
}
