use std::fmt;
use std::ops::Add;
use std::time::Duration;

use jiff::{Span, SpanRelativeTo, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use utoipa::ToSchema;

/// An instant: milliseconds since 1970 in the store, RFC 3339 outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, ToSchema)]
#[cfg_attr(feature = "columns", derive(sea_orm::DeriveValueType))]
#[schema(value_type = String, format = DateTime)]
pub struct Time(pub i64);

impl Time {
    pub fn now() -> Time {
        Timestamp::now().into()
    }

    /// Zero if `earlier` is in fact later.
    pub fn since(self, earlier: Time) -> Duration {
        Duration::from_millis((self.0 - earlier.0).max(0) as u64)
    }

    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).unwrap_or(Timestamp::MAX)
    }
}

impl From<Timestamp> for Time {
    fn from(timestamp: Timestamp) -> Time {
        Time(timestamp.as_millisecond())
    }
}

impl Add<Duration> for Time {
    type Output = Time;

    fn add(self, duration: Duration) -> Time {
        Time(self.0 + duration.as_millis() as i64)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.timestamp().fmt(f)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Time, D::Error> {
        Timestamp::deserialize(deserializer).map(Time::from)
    }
}

/// A length of time as a person wrote it: `90s`, `1h30m`, `2 days`, `10分钟`, or a number of seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[schemars(inline, extend("type" = ["string", "number"], "format" = "period"))]
#[schema(value_type = String, example = "10m")]
pub struct Period(pub Value);

impl Period {
    const LONGEST: Duration = Duration::from_secs(366 * 24 * 3600);
    const CHINESE_UNITS: [(&str, &str); 9] = [
        ("毫秒", "ms"),
        ("秒钟", "s"),
        ("秒", "s"),
        ("分钟", "m"),
        ("分", "m"),
        ("个小时", "h"),
        ("小时", "h"),
        ("天", "d"),
        ("周", "w"),
    ];

    pub fn duration(&self) -> Result<Duration, String> {
        let written = self.0.as_str().map_or_else(|| self.0.to_string(), |text| text.trim().to_lowercase());
        let text = Self::CHINESE_UNITS.iter().fold(written, |text, (unit, short)| text.replace(unit, short));
        let duration = match text.parse::<f64>() {
            Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
            Err(_) => text
                .parse::<Span>()
                .and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()))
                .ok()
                .and_then(|signed| signed.try_into().ok()),
        };
        duration
            .filter(|duration| *duration <= Self::LONGEST)
            .ok_or_else(|| format!("{} is not a length of time of up to 366 days", crate::excerpt(&self.0.to_string())))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn periods_are_read_as_people_write_them() {
        let cases = [
            (json!("500ms"), 500),
            (json!("1h30m"), 5_400_000),
            (json!("1.5s"), 1_500),
            (json!("2 Days"), 172_800_000),
            (json!("1小时10分钟"), 4_200_000),
            (json!(0.25), 250),
            (json!("30"), 30_000),
        ];
        for (written, ms) in cases {
            assert_eq!(Period(written).duration(), Ok(Duration::from_millis(ms)));
        }
        for written in [json!("soon"), json!("-5m"), json!(-1), json!("1 month"), json!("400d"), json!("nan")] {
            assert!(Period(written.clone()).duration().is_err(), "{written}");
        }
    }
}
