//! A step whose skill is the path of a script is a short way to write a call of `script.run`.

use lingshu_core::{Field, Problem};
use serde_json::Value;

use crate::arguments::{Arguments, Use, template_in_code};
use crate::template::has_template;

const SKILL: &str = "script.run";

pub fn is_script(skill: &str) -> bool {
    let skill = skill.to_lowercase();
    skill.contains('/') || skill.ends_with(".sh") || skill.ends_with(".py")
}

/// The skill that a step calls, given what it names.
pub fn called_skill(named: &str) -> &str {
    if is_script(named) { SKILL } else { named }
}

/// `with` is the script's own, so any key is welcome.
pub(crate) fn arguments(
    path: &str,
    with: &Value,
    step: &Field,
    uses: &mut Vec<Use>,
    problems: &mut Vec<Problem>,
) -> Arguments {
    if has_template(path) {
        problems.push(template_in_code(&step.key("skill")));
    }
    let params = Arguments::compile(with, &Value::Null, &step.key("with"), uses, problems);
    Arguments::Map(vec![("path".to_owned(), Arguments::Literal(path.into())), ("params".to_owned(), params)])
}
