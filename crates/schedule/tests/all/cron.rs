use lingshu_schedule::Calendar;

use crate::{NOW, parse, shanghai};

#[test]
fn expressions_fire_when_they_say() {
    let cases: &[(&str, &[&str])] = &[
        ("31 17 * * *", &["03-11 17:31", "03-12 17:31"]),
        ("0 31 17 * * ?", &["03-11 17:31", "03-12 17:31"]),
        ("０ ８ ＊ ＊ ＊", &["03-12 08:00"]),
        ("10/20 18 10 * * *", &["03-11 10:18:10", "03-11 10:18:30", "03-11 10:18:50", "03-12 10:18:10"]),
        ("5-50/20 11 * * *", &["03-11 11:05", "03-11 11:25", "03-11 11:45", "03-12 11:05"]),
        ("0 7 * * SAT-SUN", &["03-14 07:00", "03-15 07:00", "03-21 07:00"]),
        ("0 7 * * 7", &["03-15 07:00"]),
        ("0 7 2 apr,Nov *", &["04-02 07:00", "11-02 07:00"]),
        ("0 7 L * *", &["03-31 07:00", "04-30 07:00"]),
        ("0 7 L-2 * *", &["03-29 07:00", "04-28 07:00"]),
        ("0 7 LW 5 *", &["05-29 07:00"]),
        ("0 7 * * TUEL", &["03-31 07:00", "04-28 07:00"]),
        ("0 0 7 ? * THU#5 *", &["04-30 07:00", "07-30 07:00"]),
        ("0 7 29 2 *", &["2028-02-29 07:00", "2032-02-29 07:00"]),
        ("0 7 * 2 0#5", &["2032-02-29 07:00", "2060-02-29 07:00"]),
        ("@WEEKLY", &["03-15 00:00"]),
        // Two restricted day fields add up, unless one of them starts with a star.
        ("0 7 12 * 1", &["03-12 07:00", "03-16 07:00"]),
        ("0 7 1-31/2 * 4", &["03-12 07:00", "03-13 07:00"]),
        ("0 7 */2 * 4", &["03-19 07:00", "04-09 07:00"]),
    ];
    for (text, times) in cases {
        let found: Vec<_> =
            parse(text).unwrap().upcoming(shanghai(NOW), &Calendar::default()).take(times.len()).collect();
        assert_eq!(found, times.iter().copied().map(shanghai).collect::<Vec<_>>(), "{text}");
    }
}

#[test]
fn a_refusal_names_the_fault() {
    let cases = [
        ("61 7 * * *", "\"61\" is not valid in cron's minute field"),
        ("0 9-3 * * *", "hour field"),
        ("0 7 1,,2 * *", "day field"),
        ("0 7 15W * *", "\"15W\""),
        ("0 7 * 13 *", "month field"),
        ("0 7 * * 2#7", "weekday field"),
        ("? 7 * * *", "minute field"),
        ("+5 7 * * *", "minute field"),
        ("0 7 * *", "not 4"),
        ("0 0 7 * * * 2030", "not 7"),
        ("@reboot", "@reboot"),
        ("0 7 31 2 *", "never comes"),
    ];
    for (text, fault) in cases {
        let error = parse(text).unwrap_err();
        assert!(error.message.contains(fault), "{text}: {error}");
    }
}
