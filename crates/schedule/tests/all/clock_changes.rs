use jiff::Timestamp;
use lingshu_schedule::{Calendar, Lang, Schedule, zone};

const HELSINKI_AUTUMN: (&str, &str) = ("Europe/Helsinki", "2027-10-31T02:00+03:00");
const CHICAGO_SPRING: (&str, &str) = ("America/Chicago", "2027-03-14T00:45-06:00");

/// The next three firings as day, time and offset, and the notes on them.
fn preview(text: &str, (place, after): (&str, &str)) -> (Vec<String>, Vec<String>) {
    let (zone, after, calendar) = (zone(place).unwrap(), after.parse::<Timestamp>().unwrap(), Calendar::default());
    let schedule = Schedule::parse(text, &zone, after).unwrap();
    let show = |at: Timestamp| at.to_zoned_datetime(zone.clone()).strftime("%d %H:%M%:z").to_string();
    (schedule.upcoming(after, &calendar).take(3).map(show).collect(), schedule.notes(after, 3, &calendar, Lang::En))
}

#[test]
fn an_hourly_schedule_fires_in_both_passes_of_a_repeated_hour() {
    for text in ["30 * * * *", "每小时的第30分"] {
        let (times, notes) = preview(text, HELSINKI_AUTUMN);
        assert_eq!(times, ["31 02:30+03:00", "31 03:30+03:00", "31 03:30+02:00"]);
        assert_eq!(notes, ["On 2027-10-31 the clocks go from 04:00 to 03:00, so 03:30 runs twice."]);
    }
}

#[test]
fn a_fixed_time_fires_only_in_the_first_pass() {
    for text in ["30 3 * * *", "every day at 3:30am"] {
        let (times, notes) = preview(text, HELSINKI_AUTUMN);
        assert_eq!(times, ["31 03:30+03:00", "01 03:30+02:00", "02 03:30+02:00"]);
        assert!(notes[0].ends_with("03:30 runs only the first time round."), "{notes:?}");
        assert_eq!(preview(text, ("Europe/Helsinki", "2027-10-31T03:10+02:00")).0[0], "01 03:30+02:00");
    }
}

#[test]
fn a_skipped_fixed_time_runs_once_just_after_the_jump() {
    for text in ["30 2 * * *", "每天凌晨2:30"] {
        let (times, notes) = preview(text, CHICAGO_SPRING);
        assert_eq!(times, ["14 03:00-05:00", "15 02:30-05:00", "16 02:30-05:00"]);
        assert_eq!(notes, ["On 2027-03-14 the clocks go from 02:00 to 03:00, so 02:30 runs at 03:00."]);
    }
    assert_eq!(preview("10,40 2,3 * * *", CHICAGO_SPRING).0, ["14 03:00-05:00", "14 03:10-05:00", "14 03:40-05:00"]);
}

#[test]
fn a_skipped_time_of_an_hourly_schedule_does_not_run() {
    assert_eq!(preview("30 * * * *", CHICAGO_SPRING).0, ["14 01:30-06:00", "14 03:30-05:00", "14 04:30-05:00"]);
}

#[test]
fn the_midnight_after_a_short_day_runs() {
    let (times, notes) = preview("weekdays at 00:00", CHICAGO_SPRING);
    assert_eq!(times[0], "15 00:00-05:00");
    assert!(notes.is_empty(), "{notes:?}");
}

#[test]
fn hours_are_elapsed_time_and_days_follow_the_clock() {
    assert_eq!(preview("in 24 hours", CHICAGO_SPRING).0, ["15 01:45-05:00"]);
    assert_eq!(preview("in 1 day", CHICAGO_SPRING).0, ["15 00:45-05:00"]);
}

#[test]
fn an_unknown_zone_suggests_a_known_one() {
    assert_eq!(zone("asia/tokyo").unwrap().iana_name(), Some("Asia/Tokyo"));
    assert_eq!(zone("Asia/Beijing").unwrap_err().remedy, "Did you mean Asia/Shanghai?");
    assert!(zone("Nowhere").unwrap_err().remedy.contains("IANA"));
}
