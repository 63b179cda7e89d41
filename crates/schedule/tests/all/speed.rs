//! A measurement, run by hand: its figures depend on the machine and the profile.

use std::time::Instant;

use lingshu_schedule::{Calendar, Schedule, zone};

use crate::{NOW, shanghai};

#[test]
#[ignore = "prints timings"]
fn parsing_and_finding_the_next_firing() {
    const ROUNDS: u32 = 2000;
    let (zone, now, calendar) = (zone("Asia/Shanghai").unwrap(), shanghai(NOW), Calendar::china());
    let texts = [
        "*/5 9-17 * * 1-5",
        "每隔15分钟",
        "每个工作日早上九点半",
        "每月最后一个工作日下午五点",
        "last Friday of each month at 4pm",
    ];
    for text in texts {
        let started = Instant::now();
        let schedules: Vec<_> = (0..ROUNDS).map(|_| Schedule::parse(text, &zone, now).unwrap()).collect();
        let parsed = Instant::now();
        assert!(schedules.iter().all(|schedule| schedule.next_after(now, &calendar).is_some()));
        println!("parse {:>9.1?}  next {:>9.1?}  {text}", (parsed - started) / ROUNDS, parsed.elapsed() / ROUNDS);
    }
    for text in ["0 0 30 2 *", "每周六9点，周末除外"] {
        let started = Instant::now();
        assert!((0..20).all(|_| Schedule::parse(text, &zone, now).is_err()));
        println!("refuse {:>8.1?}  {text}", started.elapsed() / 20);
    }
    println!("a schedule is {} bytes, besides its rules", size_of::<Schedule>());
}
