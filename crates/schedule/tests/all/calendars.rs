use jiff::civil::date;
use lingshu_schedule::{Calendar, Lang, Slot, Year};

use crate::{parse, shanghai};

fn next(text: &str, after: &str, calendar: &Calendar) -> jiff::Timestamp {
    parse(text).unwrap().next_after(shanghai(after), calendar).unwrap()
}

#[test]
fn working_days_include_make_up_days_and_skip_holidays() {
    let china = Calendar::china();
    for text in ["工作日上午9点", "every business day at 9am"] {
        assert_eq!(next(text, "09-18 12:00", &china), shanghai("09-20 09:00"));
        assert_eq!(next(text, "09-30 12:00", &china), shanghai("10-08 09:00"));
        assert_eq!(next(text, "10-09 12:00", &china), shanghai("10-10 09:00"));
    }
    assert_eq!(next("每月第一个工作日9点", "09-30 12:00", &china), shanghai("10-08 09:00"));
    assert_eq!(next("每个休息日9点", "09-19 12:00", &china), shanghai("09-25 09:00"));
    assert_eq!(next("20个工作日后9点", "03-11 12:00", &china), shanghai("04-09 09:00"));
}

#[test]
fn weekdays_ignore_the_calendar() {
    for text in ["weekdays at 9am", "周一到周五9点", "0 9 * * 1-5"] {
        assert!(!parse(text).unwrap().uses_calendar());
        assert_eq!(next(text, "09-30 12:00", &Calendar::china()), shanghai("10-01 09:00"));
    }
}

#[test]
fn a_holiday_leaves_a_slot_that_says_why() {
    let china = Calendar::china();
    let skipped = |time| Slot { at: shanghai(time), holiday: Some("国庆节".to_owned()) };
    for text in ["工作日上午9点", "周一到周五9点，节假日除外"] {
        let schedule = parse(text).unwrap();
        let slot = |after| schedule.next_slot(shanghai(after), &china).unwrap();
        assert!(schedule.uses_calendar());
        assert_eq!(slot("09-30 09:00"), skipped("10-01 09:00"));
        // The weekend inside the holiday would not have fired anyway.
        assert_eq!(slot("10-02 09:00"), skipped("10-05 09:00"));
        assert_eq!(slot("10-07 09:00"), Slot { at: shanghai("10-08 09:00"), holiday: None });
    }
}

#[test]
fn a_slot_fires_if_any_of_its_rules_does() {
    let slot = parse("每个工作日9点和每月1号9点").unwrap().next_slot(shanghai("09-30 09:00"), &Calendar::china());
    assert_eq!(slot, Some(Slot { at: shanghai("10-01 09:00"), holiday: None }));
}

#[test]
fn a_missing_year_warns_ahead_and_falls_back_to_monday_to_friday() {
    let mut calendar = Calendar::default();
    calendar.set_year(2026, Year::default()).unwrap();
    let schedule = parse("工作日上午9点").unwrap();
    assert_eq!(calendar.missing_year(shanghai("11-10 12:00")), None);
    assert_eq!(calendar.missing_year(shanghai("11-20 12:00")), Some(2027));
    assert!(schedule.notes(shanghai("11-10 12:00"), 5, &calendar, Lang::Zh).is_empty());
    assert!(schedule.notes(shanghai("11-20 12:00"), 5, &calendar, Lang::Zh)[0].contains("2027年"));
    assert_eq!(next("工作日上午9点", "12-31 12:00", &calendar), shanghai("2027-01-01 09:00"));
}

#[test]
fn an_added_year_is_checked_and_then_followed() {
    let year = |json: &str| serde_json::from_str::<Year>(json).unwrap();
    let mut calendar = Calendar::china();
    assert!(calendar.set_year(2026, year(r#"{"workdays": ["2025-03-15"]}"#)).is_err());
    assert!(calendar.set_year(2026, year(r#"{"holidays": {"2026-03-14": "x"}, "workdays": ["2026-03-14"]}"#)).is_err());
    calendar.set_year(2026, year(r#"{"holidays": {"2026-03-13": "厂庆"}, "workdays": ["2026-03-14"]}"#)).unwrap();
    assert_eq!(next("工作日上午9点", "03-12 12:00", &calendar), shanghai("03-14 09:00"));
    assert_eq!(calendar.holiday(date(2026, 10, 1)), None);
}

#[test]
fn the_bundled_years_pass_the_checks_for_added_ones() {
    let china = Calendar::china();
    assert!(china.years().count() >= 4);
    for (number, year) in china.years() {
        Calendar::default().set_year(number, year.clone()).unwrap();
        assert!(year.workdays.iter().all(|day| !Calendar::default().is_working_day(*day)), "{number}");
    }
}
