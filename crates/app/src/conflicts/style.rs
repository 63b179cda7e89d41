//! Ways of speaking that exclude one another.

use std::sync::LazyLock;

use lingshu_core::excerpt;
use regex::Regex;

use super::words::{pattern, plain_clauses};
use super::{Conflict, ConflictKind, Subject};

const OPPOSITES: [[&str; 2]; 3] = [
    [
        "brief|briefly|concise|concisely|terse|short|succinct|简洁|简短|简练|精简|简明扼要|言简意赅",
        "detailed|in (great )?detail|at length|verbose|lengthy|long|exhaustive|详细|详尽|长篇大论|事无巨细",
    ],
    [
        "formal|formally|serious|正式|严肃|庄重",
        "casual|casually|informal|informally|playful|humorous|随意|口语化|幽默|俏皮|活泼",
    ],
    [
        "(no|never use|do not use|don't use|avoid) emojis?|(不|不要|禁止|别)使?用表情(符号)?",
        "use (lots of |many )?emojis?|多?使?用表情(符号)?",
    ],
];
/// Beside any other word a manner may be meant of something else, as in "keep detailed logs".
const ABOUT_SPEAKING: &str = "you|your|are|be|is|keep|give|write|use|speak|answers?|reply|replies|respond|responses?|\
    explain|explanations?|everything|every|step|each|tone|style|language|always|very|must|should|please|it|a|an|in|the|\
    你|请|要|应|必须|务必|尽量|尽可能|始终|总是|保持|非常|十分|回答|回复|答复|解释|说明|表达|语气|语言|风格|用语|措辞|\
    每个|每一步|问题|步骤|明了|执行者|轻松|一点|一些|的|地|得";

static MANNERS: LazyLock<[[Regex; 2]; 3]> = LazyLock::new(|| {
    let filler = format!(r"({ABOUT_SPEAKING}|[\s:：])*");
    OPPOSITES.map(|pair| pair.map(|manner| pattern(&format!("^{filler}({manner}){filler}$"))))
});
static AND: LazyLock<Regex> = LazyLock::new(|| pattern(" and |[、且又和]"));

pub(super) fn conflicts(subject: &Subject) -> Vec<Conflict> {
    let rules = subject.for_all.iter().chain(&subject.rules).filter(|rule| rule.terms.when.is_none());
    let texts = [&subject.agent.style, &subject.agent.soul].map(|text| (text, None));
    let mut found = [[None; 2]; OPPOSITES.len()];
    for (text, rule) in texts.into_iter().chain(rules.map(|rule| (&rule.terms.text, Some(rule.id)))) {
        for clause in plain_clauses(text).flat_map(|clause| AND.split(clause)) {
            let lower = clause.to_lowercase();
            for (manner, first) in MANNERS.iter().flatten().zip(found.iter_mut().flatten()) {
                if first.is_none() && manner.is_match(&lower) {
                    *first = Some((clause.trim(), rule));
                }
            }
        }
    }
    let conflict = |[one, other]: [Option<(&str, _)>; 2]| {
        let ((one, its_rule), (other, other_rule)) = one.zip(other)?;
        let (one, other) = (excerpt(one), excerpt(other));
        let message = format!("the style `{one}` clashes with `{other}`");
        let rules = [its_rule, other_rule].into_iter().flatten().collect();
        Some(Conflict {
            rules,
            ..Conflict::new(ConflictKind::Style, message, "Keep one of them, or say when each applies.")
        })
    };
    found.into_iter().filter_map(conflict).collect()
}
