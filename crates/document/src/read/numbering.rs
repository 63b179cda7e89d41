//! Word stores no numbers for its lists and clauses, only the rules for counting them.

use std::collections::{HashMap, HashSet};

use crate::xml::Element;

const LEVELS: usize = 9;

pub struct Numbering<'a> {
    /// By id: a list, and the definition that it may share with others.
    lists: HashMap<&'a str, (&'a Element, &'a Element)>,
    /// Lists that share a definition count together.
    counts: HashMap<&'a str, [Option<usize>; LEVELS]>,
    begun: HashSet<(String, usize)>,
}

impl<'a> Numbering<'a> {
    pub fn new(root: Option<&'a Element>) -> Numbering<'a> {
        let all = |name| root.into_iter().flat_map(move |root| root.all(name));
        let definitions: HashMap<_, _> = all("abstractNum").map(|one| (one.get("abstractNumId"), one)).collect();
        let list =
            |list: &'a Element| Some((list.get("numId")?, (list, *definitions.get(&list.value("abstractNumId"))?)));
        Numbering { lists: all("num").filter_map(list).collect(), counts: HashMap::new(), begun: HashSet::new() }
    }

    /// Counts a paragraph, and gives its label, such as `2.1` or `第三条`.
    pub fn next(&mut self, id: &str, level: usize) -> Option<String> {
        let &(list, definition) = self.lists.get(id)?;
        let at = |parent: &'a Element, name, level| parent.all(name).find(|one| one.number("ilvl") == Some(level));
        let rule =
            |level| at(list, "lvlOverride", level).and_then(|own| own.find("lvl")).or(at(definition, "lvl", level));
        let number = |value: Option<&str>| value?.parse::<u16>().ok().map(usize::from);
        let start = |level| number(rule(level).and_then(|rule| rule.value("start"))).unwrap_or(1);

        let counts = self.counts.entry(definition.get("abstractNumId")?).or_default();
        let restart = number(at(list, "lvlOverride", level).and_then(|own| own.value("startOverride")));
        let restart = restart.filter(|_| self.begun.insert((id.to_owned(), level)));
        counts[level] = restart.or(counts[level].map(|count| count + 1)).or(Some(start(level)));
        counts[level + 1..].fill(None);

        let own = rule(level)?;
        if own.value("numFmt") == Some("bullet") {
            return Some("-".to_owned());
        }
        let mut label: String = own.value("lvlText")?.chars().take(100).collect();
        for (outer, count) in counts.iter_mut().enumerate().take(level + 1) {
            let format = rule(outer).and_then(|rule| rule.value("numFmt")).filter(|_| own.find("isLgl").is_none());
            let spelled = spell(*count.get_or_insert(start(outer)), format.unwrap_or_default());
            label = label.replace(&format!("%{}", outer + 1), &spelled);
        }
        Some(label).filter(|label| !label.is_empty())
    }
}

fn spell(number: usize, format: &str) -> String {
    let nth = |letters: &str| letters.chars().nth(number.wrapping_sub(1)).map_or(number.to_string(), String::from);
    match format {
        "none" => String::new(),
        "decimalZero" => format!("{number:02}"),
        _ if !(1..10_000).contains(&number) => number.to_string(),
        "lowerLetter" => char::from(b'a' + ((number - 1) % 26) as u8).to_string().repeat((number - 1) / 26 + 1),
        "upperLetter" => spell(number, "lowerLetter").to_uppercase(),
        "upperRoman" => roman(number),
        "lowerRoman" => roman(number).to_lowercase(),
        "ideographTraditional" => nth("甲乙丙丁戊己庚辛壬癸"),
        "chineseLegalSimplified" => chinese(number, "零壹贰叁肆伍陆柒捌玖", ["仟", "佰", "拾", ""]),
        _ if format.starts_with("decimalEnclosedCircle") => nth("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"),
        _ if format.contains("Counting") => chinese(number, "零一二三四五六七八九", ["千", "百", "十", ""]),
        _ => number.to_string(),
    }
}

fn roman(mut number: usize) -> String {
    let signs = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"];
    let mut spelled = String::new();
    for (sign, worth) in signs.into_iter().zip([1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1]) {
        spelled += &sign.repeat(number / worth);
        number %= worth;
    }
    spelled
}

fn chinese(number: usize, digits: &str, units: [&str; 4]) -> String {
    let mut spelled = String::new();
    for (worth, unit) in [1000, 100, 10, 1].into_iter().zip(units) {
        match number / worth % 10 {
            0 if spelled.is_empty() || spelled.ends_with('零') => {}
            0 => spelled.push('零'),
            digit => spelled.extend(digits.chars().nth(digit).into_iter().chain(unit.chars())),
        }
    }
    let spelled = spelled.trim_end_matches('零');
    spelled.strip_prefix('一').filter(|rest| rest.starts_with('十')).unwrap_or(spelled).to_owned()
}
