//! Tags that fit a template, by its words, its triggers and its skills.

use lingshu_task::called_skill;

use crate::Template;
use crate::places::steps;

const MOST_SUGGESTED: usize = 6;

/// Each tag in English and Chinese, with the words that suggest it.
const BY_WORDS: [[&str; 3]; 12] = [
    ["equipment", "设备", "equipment machine device 设备 装备"],
    ["monitoring", "监控", "monitor online offline 监控 监测 在线"],
    ["inspection", "巡检", "inspect 巡检 巡查 点检"],
    ["logistics", "后勤", "logistic stock inventory supplies 后勤 物资 库存"],
    ["statistics", "统计", "statistic readiness 统计 完好率"],
    ["briefing", "简报", "brief 简报 日报 周报 月报"],
    ["digest", "摘要", "digest summar news 摘要 汇总 情报 资讯"],
    ["alerts", "告警", "alert alarm fault 告警 预警 故障"],
    ["archiving", "归档", "archiv backup 归档 备份"],
    ["logs", "日志", "logs logged 日志"],
    ["writing", "写作", "writing draft 写作 公文 起草"],
    ["translation", "翻译", "translat 翻译"],
];

/// And with the beginnings of the triggers and skills that do.
const BY_WORK: [[&str; 3]; 16] = [
    ["scheduled", "定时", "schedule"],
    ["webhook", "网络钩子", "webhook"],
    ["MQTT", "MQTT", "mqtt"],
    ["database", "数据库", "sql."],
    ["report", "报告", "report. document.fill"],
    ["AI", "人工智能", "llm. audio. agent."],
    ["knowledge", "知识库", "knowledge."],
    ["tables", "表格", "table."],
    ["API", "接口", "http. api. mcp."],
    ["web", "网页", "web."],
    ["SSH", "SSH", "ssh."],
    ["documents", "文档", "document."],
    ["files", "文件", "file"],
    ["notification", "通知", "notify."],
    ["approval", "审批", "flow.approve"],
    ["scripts", "脚本", "shell. script. js."],
];

impl Template {
    /// In Chinese, if its name or description has any.
    pub fn suggested_tags(&self) -> Vec<String> {
        let duties = self.agent.as_ref().map_or("", |agent| &agent.duties);
        let is_chinese = [&self.name, &self.description].iter().any(|it| it.contains(|c| ('一'..='鿿').contains(&c)));
        let words = [&*self.name, &self.description, &self.category, duties].join(" ").to_lowercase();
        let mut work = Vec::from_iter(
            self.agent.iter().filter(|_| self.task.is_none()).flat_map(|it| &it.skills).map(String::as_str),
        );
        if let Some(task) = &self.task {
            work.extend(steps(task).filter_map(|step| step["skill"].as_str()).map(called_skill));
            let triggers = task["triggers"].as_array().into_iter().flatten().filter_map(|it| it.as_object()).flatten();
            work.extend(triggers.filter(|(_, it)| !it.is_null() && **it != false).map(|(key, _)| key.as_str()));
        }
        let by_words = BY_WORDS.iter().filter(|[.., signs]| signs.split(' ').any(|sign| words.contains(sign)));
        let is_done = |sign: &str| work.iter().any(|name| name.starts_with(sign));
        let by_work = BY_WORK.iter().filter(|[.., signs]| signs.split(' ').any(is_done));
        by_words.chain(by_work).take(MOST_SUGGESTED).map(|tag| tag[usize::from(is_chinese)].to_owned()).collect()
    }
}
