use jiff::tz::{TimeZone, TimeZoneDatabase};
use jiff::{SignedDuration, Timestamp};
use lingshu_schedule::{Calendar, Lang, Schedule, zone};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::phrases::{TABLES, cases};
use crate::{NOW, parse, shanghai};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn phrases() -> Vec<&'static str> {
    TABLES.into_iter().flat_map(cases).map(|(text, _)| text).collect()
}

fn shifted(at: Timestamp, seconds: i64) -> Timestamp {
    at + SignedDuration::from_secs(seconds)
}

fn clock_changes(zone: &TimeZone) -> impl Iterator<Item = Timestamp> {
    zone.following(shanghai(NOW)).take(2).map(|change| change.timestamp())
}

#[test]
fn time_only_moves_forward_around_the_clock_changes_of_every_zone() {
    let (database, calendar) = (TimeZoneDatabase::bundled(), Calendar::default());
    for name in database.available() {
        let zone = database.get(name.as_str()).unwrap();
        for text in ["*/20 * * * *", "10,40 0-3,23 * * *", "every Saturday from 10pm to 4am every 45 minutes"] {
            let schedule = Schedule::parse(text, &zone, shanghai(NOW)).unwrap();
            for change in clock_changes(&zone).chain([shanghai(NOW)]) {
                for after in [-3600, -1, 0, 1, 1800, 3599].map(|seconds| shifted(change, seconds)) {
                    assert!(schedule.next_after(after, &calendar).unwrap() > after, "{text} in {name} after {after}");
                }
            }
        }
    }
}

#[test]
fn the_ends_of_time_give_no_panic_and_no_firing_in_the_past() {
    let (zone, calendar) = (zone("America/New_York").unwrap(), Calendar::china());
    for text in phrases() {
        for edge in [Timestamp::MIN, Timestamp::MAX, shifted(Timestamp::MAX, -86_400)] {
            for schedule in [parse(text), Schedule::parse(text, &zone, edge)].into_iter().flatten() {
                assert!(schedule.next_after(edge, &calendar).is_none_or(|next| next > edge), "{text}");
            }
        }
    }
}

#[test]
fn a_condition_that_cannot_be_computed_is_never_dropped() {
    for text in phrases().into_iter().filter(|text| parse(text).is_ok()) {
        for condition in
            ["农历", "左右", "除了雨天", "放假时", "777", "except when busy", "around sunset", "for 3 weeks"]
        {
            for changed in [format!("{condition} {text}"), format!("{text} {condition}")] {
                assert!(parse(&changed).is_err(), "{changed}");
            }
        }
    }
}

/// Splices of real phrases reach far deeper into the grammar than random characters do.
fn spliced_text() -> impl Strategy<Value = String> {
    let piece = (select(phrases()), 0..12usize, 1..24usize)
        .prop_map(|(text, skip, take)| text.chars().skip(skip).take(take).collect());
    let noise = prop_oneof!["[0-9]{1,12}", "[-*/,:.#?@L 0-9]{1,12}", "\\PC{0,4}"];
    prop::collection::vec(prop_oneof![3 => select(phrases()).prop_map(str::to_owned), 4 => piece, 1 => noise], 1..4)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_text_is_refused_with_a_remedy_or_fires_and_is_described(text in spliced_text()) {
        let (now, calendar) = (shanghai(NOW), Calendar::default());
        match parse(&text) {
            Err(error) => prop_assert!(!error.message.is_empty() && !error.remedy.is_empty()),
            Ok(schedule) => {
                prop_assert!(schedule.next_after(now, &calendar) > Some(now));
                prop_assert!(!schedule.describe(Lang::Zh).is_empty() && !schedule.describe(Lang::En).is_empty());
                prop_assert!(schedule.notes(now, 3, &calendar, Lang::En).iter().all(|note| !note.is_empty()));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The engine may ask from any instant, and must get the firings that the preview showed.
    #[test]
    fn the_preview_is_what_fires(
        text in select(phrases()),
        place in select(vec!["Asia/Shanghai", "America/Santiago", "Australia/Lord_Howe", "Europe/Berlin"]),
        lead in 0..200_000i64,
        percent in 0..100i32,
    ) {
        let (zone, calendar) = (zone(place).unwrap(), Calendar::china());
        let anchor = shifted(clock_changes(&zone).last().unwrap_or(shanghai("09-30 00:00")), -lead);
        let Ok(schedule) = Schedule::parse(text, &zone, anchor) else { return Ok(()) };
        let mut last = anchor;
        for firing in schedule.upcoming(anchor, &calendar).take(8) {
            let between = last + firing.duration_since(last) * percent / 100;
            prop_assert_eq!(schedule.next_after(last, &calendar), Some(firing));
            prop_assert_eq!(schedule.next_after(between, &calendar), Some(firing));
            let slot_after = |at| schedule.next_slot(at, &calendar);
            let slots = std::iter::successors(slot_after(last), |slot| slot_after(slot.at));
            prop_assert_eq!(slots.filter(|slot| slot.holiday.is_none()).map(|slot| slot.at).next(), Some(firing));
            last = firing;
        }
    }

    #[test]
    fn intervals_never_drift(step in 1..100_000i64, elapsed in 0..100_000_000i64, fraction in 0..1000i64) {
        let anchor = shanghai(NOW);
        let saved_at = anchor + SignedDuration::from_millis(fraction);
        let text = format!("every {step} seconds");
        let schedule = Schedule::parse(&text, &zone("Europe/Berlin").unwrap(), saved_at).unwrap();
        let next = schedule.next_after(shifted(saved_at, elapsed), &Calendar::default());
        prop_assert_eq!(next, Some(shifted(anchor, (elapsed / step + 1) * step)));
    }
}
