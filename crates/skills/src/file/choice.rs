//! The arguments by which a step chooses among a folder's files.

use jiff::{Timestamp, civil};
use lingshu_core::{Period, Time, excerpt};
use lingshu_gate::{Call, Failure};
use lingshu_storage::{Filter, Pattern};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{present, zone};
use crate::form::{Widget, label};

// A filter that a template leaves null is refused, since without it more files would be chosen.
#[derive(Deserialize, JsonSchema)]
pub struct Choice {
    /// `*` stands for anything. Divide several with semicolons.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    #[schemars(transform = label("Only names like", "文件名匹配").help("* 代表任意字符。多个条件用分号隔开。").example("*.csv; *.xlsx"))]
    pattern: Option<String>,
    #[serde(default)]
    #[schemars(transform = label("Include the folders inside it", "包含子文件夹"))]
    recursive: bool,
    /// Counted from a file's last change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Period")]
    #[schemars(transform = label("Only older than", "只选超过此时长的文件").help("从文件最后一次修改算起。")
        .widget(Widget::Duration).advanced())]
    older_than: Option<Period>,
    /// A date, a date and time, or a length of time such as 24h.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    #[schemars(transform = label("Only changed since", "只选此后修改过的文件").help("可填日期、日期和时间，或 24小时 这样的时长。")
        .example("2027-01-01 08:00").advanced())]
    pub changed_since: Option<Option<String>>,
}

impl Choice {
    pub fn filter(&self, call: &Call) -> Result<Filter, Failure> {
        let ago = |period: &Period| period.duration().map(|ago| Time(Time::now().0 - ago.as_millis() as i64));
        let moment = |text: &str| {
            let local = || text.parse::<civil::DateTime>().and_then(|local| zone(call).to_timestamp(local));
            let unfit = || format!("`{}` is not a date, a time or a length of time", excerpt(text));
            let instant = text.parse::<Timestamp>().or_else(|_| local()).map(Time::from);
            instant.or_else(|_| ago(&Period(text.into()))).map_err(|_| Failure::permanent(unfit()))
        };
        let since = self.changed_since.iter().flatten().map(|text| text.trim()).find(|text| !text.is_empty());
        Ok(Filter {
            pattern: self.pattern.as_deref().map(Pattern::new).transpose()?,
            recursive: self.recursive,
            changed_after: since.map(moment).transpose()?,
            changed_before: self.older_than.as_ref().map(ago).transpose().map_err(Failure::permanent)?,
            expects_folder: self.pattern.is_some() || self.older_than.is_some() || self.changed_since.is_some(),
        })
    }

    /// A folder with nothing to choose by is taken whole.
    pub fn filter_or_whole(&self, call: &Call) -> Result<Filter, Failure> {
        let filter = self.filter(call)?;
        Ok(Filter { recursive: filter.recursive || !filter.expects_folder, ..filter })
    }
}
