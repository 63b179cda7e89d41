//! Checks that the variables in a step's templates will exist when it runs.

use lingshu_core::{Field, Problem, nearest, suggest};

use crate::scope::{ERROR_KEYS, RUN_KEYS, SLOT_KEYS, STEP_KEYS, TASK_KEYS};
use crate::template::is_builtin;

/// What one step can see.
pub(crate) struct Visible<'a> {
    pub ids: &'a [&'a str],
    /// For each step, whether it has ended by the time this one starts.
    pub earlier: &'a dyn Fn(usize) -> bool,
    pub inputs: Option<&'a [&'a str]>,
    pub state: &'a [&'a str],
    pub has_item: bool,
    pub has_error: bool,
}

impl Visible<'_> {
    /// Marks in `used` the steps whose results `variable`, such as `steps.a.output`, reads.
    pub fn check(&self, variable: &str, field: &Field, used: &mut [bool]) -> Result<(), Problem> {
        let bad = |remedy: String| field.problem("bad_reference", format!("`{variable}` does not exist here"), remedy);
        let among = |name: Option<&str>, known: &[&str]| match name {
            Some(name) if !known.contains(&name) => Err(bad(suggest(name, known.iter().copied()))),
            _ => Ok(()),
        };
        let mut parts = variable.split('.');
        match (parts.next().unwrap_or_default(), parts.next()) {
            ("steps", None) => {
                used.fill(true);
                Ok(())
            }
            ("steps", Some(id)) => {
                let Some(step) = self.ids.iter().position(|known| *known == id) else {
                    return match self.ids.iter().find(|known| known.split('-').next() == Some(id)) {
                        Some(dashed) => Err(bad(format!("An id with a dash is written steps[\"{dashed}\"]."))),
                        None => {
                            let message = "it uses a value from a step that is not in this task";
                            let remedy = match nearest(id, self.ids) {
                                Some(meant) => suggest(id, [meant]),
                                None => "Pick another value, or put that step back.".to_owned(),
                            };
                            Err(field.problem("bad_reference", message, remedy))
                        }
                    };
                };
                if !(self.earlier)(step) {
                    return Err(bad(format!("`{id}` has not run by then: move it up, or list it under `needs`.")));
                }
                used[step] = true;
                among(parts.next(), &STEP_KEYS)
            }
            ("input", name) => self.inputs.map_or(Ok(()), |declared| among(name, declared)),
            ("state", _) if self.state.is_empty() => Err(bad("Add a step that remembers it.".to_owned())),
            ("state", name) => among(name, self.state),
            ("slot", key) => among(key, &SLOT_KEYS),
            ("run", key) => among(key, &RUN_KEYS),
            ("task", key) => among(key, &TASK_KEYS),
            ("error", key) if self.has_error => among(key, &ERROR_KEYS),
            ("error", _) => Err(bad("Only steps under `on_failure` have it.".to_owned())),
            ("item" | "index", _) if self.has_item => Ok(()),
            ("item" | "index", _) => Err(bad("Only a step with `for_each` has it.".to_owned())),
            (name, _) if is_builtin(name) => Ok(()),
            (name, _) if self.ids.contains(&name) => Err(bad(format!("Did you mean `steps.{name}.output`?"))),
            (name, _) => among(Some(name), &["input", "steps", "slot", "run", "task"]),
        }
    }
}
