//! What a task remembers from one run to the next. A step whose skill's schema has `x-state` declares
//! a value by its `name` and `initial`, and sets it by its output.

use lingshu_core::{Field, Problem, excerpt};
use serde_json::{Map, Value};

use crate::document::{Document, StepDocument};
use crate::plan::Skills;

const MOST_NAMES: usize = 20;

pub(crate) fn name_of<'a>(step: &'a StepDocument, skills: &Skills) -> Option<&'a str> {
    skills.get(step.skill.as_str())?.json().get("x-state")?;
    step.with.as_ref()?.get("name")?.as_str()
}

/// Each name with its value for the first run.
pub(crate) fn declare(document: &Document, skills: &Skills, problems: &mut Vec<Problem>) -> Map<String, Value> {
    let mut declared = Map::new();
    for (index, (field, step)) in document.all_steps().enumerate() {
        let Some(name) = name_of(step, skills) else { continue };
        let place: Field = field.key("with").key("name");
        if !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') || name.starts_with(char::is_numeric) {
            let message = format!("`{}` cannot be the name of a value", excerpt(name));
            problems.push(place.problem("bad_name", message, "Use letters, digits and _, and begin with a letter."));
        }
        if step.for_each.is_some() || index >= document.steps.len() {
            let message = "a value is not remembered in a loop, or when the run has failed";
            problems.push(field.key("skill").problem("bad_state", message, "Make it an ordinary step."));
        }
        let known = declared.entry(name).or_insert(Value::Null);
        if let Some(initial) = step.with.as_ref().and_then(|with| with.get("initial")).filter(|_| known.is_null()) {
            known.clone_from(initial);
        }
        if declared.len() > MOST_NAMES {
            let message = format!("a task remembers at most {MOST_NAMES} values");
            problems.push(place.problem("bad_state", message, "Keep several in one list."));
        }
    }
    declared
}
