use lingshu_schedule::{Calendar, Lang};

use crate::{NOW, parse, shanghai};

#[test]
fn schedules_are_read_back_in_both_languages() {
    let cases = [
        ("每个工作日早上九点半", "每个工作日 09:30", "Every working day at 09:30"),
        ("每月最后一个工作日下午五点", "每月最后一个工作日 17:00", "On the last working day of every month at 17:00"),
        ("45 8,17 * * 1-5", "每周一至周五 08:45、17:45", "Every Monday to Friday at 08:45 and 17:45"),
        ("*/10 * * * *", "每10分钟一次", "Every 10 minutes"),
        ("25 * * * *", "每小时的第25分", "At minute 25 of every hour"),
        ("*/20 9-11 * * *", "每天 09:00 至 11:40，每20分钟一次", "Every day, every 20 minutes from 09:00 to 11:40"),
        ("0 6 4 7 *", "每年7月4日 06:00", "Every year on the 4th of July at 06:00"),
        ("0 6 4 * 2", "每月4日以及每周二 06:00", "On the 4th of every month and also every Tuesday at 06:00"),
        (
            "* */15 * * * *",
            "每小时的第0、15、30、45分，每秒一次（每个符合的分钟内运行60次）",
            "Every second during minutes 0, 15, 30 and 45 of every hour (60 runs in each matching minute)",
        ),
        ("两分钟后", "2026年3月11日（周三） 10:20", "On Wednesday 11 March 2026 at 10:20"),
        (
            "every 90 minutes",
            "每1小时30分钟，首次在2026年3月11日（周三） 11:48",
            "Every 1 hour and 30 minutes, first on Wednesday 11 March 2026 at 11:48",
        ),
        (
            "every other Friday at 3pm",
            "从2026年3月13日起，每2周的周五 15:00",
            "Every 2 weeks on Friday at 15:00, starting 13 March 2026",
        ),
        ("每周六夜里1点", "每周六 次日01:00", "Every Saturday at 01:00 the next day"),
        ("daily at 7am except Sunday", "每天 07:00，每周日除外", "Every day at 07:00, except on Sunday"),
        ("每天东京时间9点", "每天 09:00（Asia/Tokyo）", "Every day at 09:00 (Asia/Tokyo)"),
    ];
    for (text, chinese, english) in cases {
        let schedule = parse(text).unwrap();
        assert_eq!([schedule.describe(Lang::Zh), schedule.describe(Lang::En)], [chinese, english]);
    }
}

#[test]
fn a_day_that_some_months_lack_is_pointed_out() {
    let notes = |text| parse(text).unwrap().notes(shanghai(NOW), 5, &Calendar::default(), Lang::En);
    assert!(notes("0 8 31 * *")[0].contains("without a day 31"));
    assert!(notes("0 8 * * 2#5")[0].contains("no fifth"));
    assert!(notes("0 8 31 1,3 *").is_empty());
    assert!(notes("每月25号到月底8点").is_empty());
}

#[test]
fn a_refusal_quotes_what_was_not_understood_in_the_language_of_the_text() {
    let message = |text| parse(text).unwrap_err().message;
    assert_eq!(message("每天8点左右"), "无法确定“左右”的意思。");
    assert_eq!(message("每天8点61分"), "“8点61分”不是有效的日期、时刻或间隔。");
    assert_eq!(message("daily at 9am until it rains"), "\"until it rains\" was not understood.");
    assert_eq!(message("today at 9am"), "This time has already passed.");
}

#[test]
fn text_over_500_characters_is_refused() {
    let padded = |length: usize| format!("每小时提醒我{}", "水".repeat(length - 6));
    assert!(parse(&padded(500)).is_ok());
    assert!(parse(&padded(501)).unwrap_err().message.contains("500"));
}
