//! The passages that a turn's searches found. They are numbered through the whole turn, in the order of the calls and
//! not of their answers, so a number means one passage and recovery gives it again.

use std::collections::BTreeMap;

use serde_json::{Value, json};

pub const KNOWLEDGE_SEARCH: &str = "knowledge.search";

/// Each search's output, by its round and its index among that round's calls.
#[derive(Default)]
pub struct Sources(BTreeMap<(usize, usize), Value>);

fn passages(output: &Value) -> &[Value] {
    output["passages"].as_array().map_or(&[], Vec::as_slice)
}

fn is_same(one: &Value, other: &Value) -> bool {
    ["document_id", "position", "text"].iter().all(|key| one[key] == other[key])
}

impl Sources {
    /// Gives what the model is told of each of the round's searches, since this one may have moved their numbers.
    pub fn add(&mut self, round: usize, index: usize, output: Value) -> Vec<(usize, Value)> {
        self.0.insert((round, index), output);
        let numbered = self.numbered();
        let told = |passage: &Value| {
            let number = numbered.iter().position(|known| is_same(known, passage)).map(|index| index + 1);
            json!({"number": number, "document": passage["document"], "text": passage["text"]})
        };
        let outputs = self.0.range((round, 0)..(round + 1, 0)).map(|((_, index), output)| {
            let mut result = json!({"passages": Value::from_iter(passages(output).iter().map(told))});
            if !output["keyword_only"].is_null() {
                result["keyword_only"] = output["keyword_only"].clone();
            }
            (*index, result)
        });
        outputs.collect()
    }

    /// A passage that is found again keeps its number.
    fn numbered(&self) -> Vec<&Value> {
        let mut numbered: Vec<&Value> = Vec::new();
        for passage in self.0.values().flat_map(passages) {
            if !numbered.iter().any(|known| is_same(known, passage)) {
                numbered.push(passage);
            }
        }
        numbered
    }

    /// Each with its `number`. One that the model made up names nothing.
    pub fn cited_in(&self, answer: &str) -> Vec<Value> {
        let spans = if self.0.is_empty() { Vec::new() } else { citations(answer) };
        let is_cited = |number: usize| spans.iter().any(|(first, last)| (*first..=*last).contains(&number));
        let cited = (1..).zip(self.numbered()).filter(|(number, _)| is_cited(*number)).map(|(number, passage)| {
            let mut source = passage.clone();
            source["number"] = json!(number);
            source
        });
        cited.collect()
    }
}

/// The first and last number of each, as models write them: `[1]`, `[1, 2]`, `[1-3]`, `[^1]` and `【1】`.
fn citations(answer: &str) -> Vec<(usize, usize)> {
    let span = |part: &str| {
        let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
        Some((first.trim().parse().ok()?, last.trim().parse().ok()?))
    };
    let bracketed = answer.split(['[', '【', '［']).skip(1).filter_map(|rest| rest.split_once([']', '】', '］']));
    let lists = bracketed.map(|(list, _)| list.trim_start_matches('^').split([',', '，', '、', ';']).map(span));
    lists.filter_map(Option::<Vec<(usize, usize)>>::from_iter).flatten().collect()
}
