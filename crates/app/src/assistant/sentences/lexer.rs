//! Cuts text into words. Nothing is lost: what is not in the vocabulary becomes `Unknown`.

use std::net::{IpAddr, SocketAddr};
use std::sync::LazyLock;

use ipnet::IpNet;
use regex::Regex;

use super::words::Word::{self, *};
use super::words::{Moment, VOCABULARY, Written};
use crate::assistant::pattern;

static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r#"["“「`]([^"“”「」`\n]{1,300})["”」`]"#));
static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[A-Za-z0-9_*./][A-Za-z0-9_*./@:-]{0,299}"));
static CLOCK: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([01]?[0-9]|2[0-4]):([0-5][0-9])"));
static DIGITS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([0-9]{1,3}(,[0-9]{3})+|[0-9]+)(\.[0-9]+)?"));
/// Other endings, such as `.sh` and `.md`, are also those of files.
static HOST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([a-z0-9-]+\.)+(com|net|org|cn|io|gov|edu|internal|lan)(:[0-9]+)?$"));
static SPELLINGS: LazyLock<Vec<(&str, &[Word])>> = LazyLock::new(|| {
    let spellings = VOCABULARY.iter().flat_map(|(words, all)| all.split('|').map(move |spelling| (spelling, *words)));
    let mut spellings = Vec::from_iter(spellings);
    spellings.sort_by_key(|(spelling, _)| *spelling);
    spellings
});

/// A name that `is_skill` accepts is a `Skill`.
pub(in crate::assistant) fn words(text: &str, is_skill: &dyn Fn(&str) -> bool) -> Vec<Word> {
    let (mut lexer, mut done) = (Lexer { words: Vec::new(), is_skill }, 0);
    for quoted in QUOTED.find_iter(text) {
        lexer.read(&text[done..quoted.start()]);
        let mut inside = quoted.as_str().chars();
        let _quotes = (inside.next(), inside.next_back());
        lexer.push(lexer.name(inside.as_str()));
        done = quoted.end();
    }
    lexer.read(&text[done..]);
    lexer.words
}

struct Lexer<'a> {
    words: Vec<Word>,
    is_skill: &'a dyn Fn(&str) -> bool,
}

impl Lexer<'_> {
    fn read(&mut self, text: &str) {
        let narrow = |c: char| match c {
            '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
            '’' => '\'',
            _ => c,
        };
        let text = Vec::from_iter(text.split_whitespace()).join(" ").chars().map(narrow).collect::<String>();
        let (lower, mut at) = (text.to_ascii_lowercase(), 0);
        while let Some(next) = text[at..].chars().next() {
            let rest = &lower[at..];
            let one = |(word, length)| (vec![word], length);
            // The longest wins, and of those the last.
            let readings = [number(rest).map(one), self.leading_name(&text[at..]).map(one), look_up(rest)];
            let (words, length) =
                readings.into_iter().flatten().max_by_key(|(_, length)| *length).unwrap_or_else(|| {
                    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
                    (Vec::from_iter((next != ' ').then_some(Unknown)), letters.max(next.len_utf8()))
                });
            words.into_iter().for_each(|word| self.push(word));
            at += length;
        }
    }

    fn leading_name(&self, text: &str) -> Option<(Word, usize)> {
        let name = NAME.find(text)?.as_str().trim_end_matches(['.', ':']);
        let is_decimal = name.matches('.').count() == 1 && DIGITS.find(name).is_some_and(|n| n.as_str().contains('.'));
        if !name.contains(['.', '/']) || is_decimal {
            return None;
        }
        // In /data/文件, the last word may be part of the path.
        let goes_on = name.ends_with(['/', '_', '-']) && text[name.len()..].starts_with(char::is_alphabetic);
        Some((if goes_on { Unknown } else { self.name(name) }, name.len()))
    }

    fn name(&self, name: &str) -> Word {
        let lower = name.to_ascii_lowercase();
        let site = ["https://", "http://"].iter().find_map(|scheme| lower.strip_prefix(scheme));
        let host = site.map_or(&*lower, |site| site.trim_end_matches('/'));
        let is_address =
            host.parse::<IpAddr>().is_ok() || host.parse::<SocketAddr>().is_ok() || host.parse::<IpNet>().is_ok();
        match name.split_once('/') {
            _ if (self.is_skill)(name) => Skill(name.to_owned()),
            _ if is_address || HOST.is_match(host) => Host(host.to_owned()),
            Some((first, _)) if !first.trim_start_matches('.').contains(['.', ':']) => Path(name.to_owned()),
            _ => Name(name.to_owned()),
        }
    }

    /// Joins the parts of a quantity as they come.
    fn push(&mut self, word: Word) {
        self.words.push(word);
        while let Some((parts, joined)) = join(&self.words) {
            self.words.truncate(self.words.len() - parts);
            self.words.push(joined);
        }
    }
}

fn look_up(text: &str) -> Option<(Vec<Word>, usize)> {
    let first = &text[..text.chars().next()?.len_utf8()];
    let alike = SPELLINGS[SPELLINGS.partition_point(|(spelling, _)| *spelling < first)..].iter();
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let fits = |spelling: &str| {
        text.strip_prefix(spelling).is_some_and(|rest| !(spelling.ends_with(is_letter) && rest.starts_with(is_letter)))
    };
    let alike = alike.take_while(|(spelling, _)| spelling.starts_with(first));
    alike.filter(|(spelling, _)| fits(spelling)).last().map(|(spelling, words)| (words.to_vec(), spelling.len()))
}

fn number(text: &str) -> Option<(Word, usize)> {
    if let Some((whole, [hour, minute])) = CLOCK.captures(text).map(|found| found.extract()) {
        let minutes = hour.parse::<u32>().ok()? * 60 + minute.parse::<u32>().ok()?;
        return (minutes <= 24 * 60).then_some((Clock(Moment { minutes, written: Written::WithColon }), whole.len()));
    }
    match DIGITS.find(text) {
        Some(digits) => Some((Number(digits.as_str().replace(',', "").parse().ok()?), digits.len())),
        None => lingshu_schedule::numeral(text)
            .map(|(value, length)| (value.map_or(Unknown, |value| Number(value.into())), length)),
    }
}

/// How many of the last words make one, and that one.
fn join(words: &[Word]) -> Option<(usize, Word)> {
    let hour = |hour: f64| (hour.fract() == 0. && hour <= 24.).then_some(hour as u32 * 60);
    let later = |moment: Moment, by: f64| {
        let fits = moment.minutes.is_multiple_of(60) && by < 60.;
        fits.then_some(Clock(Moment { minutes: moment.minutes + by as u32, ..moment }))
    };
    Some(match *words {
        [.., Clock(moment), Number(minutes), MinutesPast] => (3, later(moment, minutes)?),
        [.., Number(count), To, Seconds(unit)] => (3, Span(count * unit)),
        [.., Number(count), Scale(scale)] => (2, Number((count * scale).round())),
        // 两万五千, but not 一万五, which is 15,000.
        [.., Number(large), Number(small)] if large % 1000. == 0. && (100. ..large).contains(&small) => {
            (2, Number(large + small))
        }
        [.., Number(count), Seconds(unit)] => (2, Span(count * unit)),
        [.., Span(long), Span(short)] if short < long => (2, Span(long + short)),
        [.., Number(count), Megabytes(unit)] => (2, Size(count * unit)),
        [.., Number(share), PercentAfter] | [.., PercentBefore, Number(share)] => (2, Percent(share)),
        [.., Number(at), OClock] => (2, Clock(Moment { minutes: hour(at)?, written: Written::Bare })),
        [.., Clock(moment), HalfPast] => (2, later(moment, 30.)?),
        [.., Number(at), PartAfter(first, last)] => (2, in_part(hour(at)?, first, last)?),
        [.., Clock(moment), PartAfter(first, last)] | [.., PartBefore(first, last), Clock(moment)] => {
            (2, in_part(moment.minutes, first, last)?)
        }
        _ => return None,
    })
}

fn in_part(minutes: u32, first_hour: u32, last_hour: u32) -> Option<Word> {
    let readings = if minutes < 13 * 60 { [0, 720, 1440].map(|half| minutes % 720 + half) } else { [minutes; 3] };
    let minutes = readings.into_iter().find(|minutes| (first_hour..=last_hour).contains(&(minutes / 60)))?;
    Some(Clock(Moment { minutes: minutes % 1440, written: Written::WithPart }))
}
