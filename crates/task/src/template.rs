//! Templates and expressions, compiled once and rendered once: what they produce is never read as a template.

use std::collections::HashSet;

use lingshu_core::excerpt;
use minijinja::{Environment, Error, ErrorKind, OutputSpanKind, Template, Value};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::jinja::{self, LIGHT, bounded, or_heavy};
use crate::source::{Source, without_slices};
use crate::tables::Rows;

const URL_VALUE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(crate) fn is_builtin(name: &str) -> bool {
    LIGHT.globals().any(|(global, _)| global == name)
}

pub(crate) fn has_template(text: &str) -> bool {
    text.contains("{{") || text.contains("{%")
}

/// What to write in a document so that it gives `text`, whatever braces that holds.
pub fn as_plain_text(text: &str) -> String {
    if has_template(text) { text.replace('{', "{{ '{' }}") } else { text.to_owned() }
}

pub(crate) struct Expression {
    source: Source,
    compiled: minijinja::Expression<'static, 'static>,
}

impl Expression {
    /// With or without the braces around it.
    pub fn compile(text: &str) -> Result<Expression, String> {
        let source = Source::new(between_braces(text.trim()).unwrap_or(text).trim(), true)?;
        let compiled = jinja::compile(&source.compiled, || LIGHT.compile_expression_owned(source.compiled.clone()));
        let compiled = compiled.map_err(|error| explain(&error, &source))?;
        Ok(Expression { source, compiled })
    }

    /// The expression, if the text is exactly one `{{ expression }}`.
    pub fn whole(text: &str) -> Option<Expression> {
        between_braces(text).and_then(|_| Expression::compile(text).ok())
    }

    pub fn variables(&self) -> HashSet<String> {
        let variables = || match without_slices(&self.source.compiled, true) {
            Some(source) => Ok(LIGHT.compile_expression_owned(source)?.undeclared_variables(true)),
            None => Ok(self.compiled.undeclared_variables(true)),
        };
        jinja::compile(&self.source.compiled, variables).unwrap_or_default()
    }

    pub fn evaluate(&self, scope: &Value) -> Result<Value, String> {
        self.evaluate_part(scope, |value| value)
    }

    /// Where a table is wanted, a table step's whole output stands for its rows.
    pub fn evaluate_rows(&self, scope: &Value) -> Result<Value, String> {
        self.evaluate_part(scope, |value| {
            value.get_attr("rows").ok().filter(|rows| Rows::of(rows).is_some()).unwrap_or(value)
        })
    }

    fn evaluate_part(&self, scope: &Value, part: fn(Value) -> Value) -> Result<Value, String> {
        let evaluate = |expression: &minijinja::Expression| {
            let value = part(expression.eval(scope.clone())?);
            // Rows have a bound of their own, and measuring them would load them.
            if Rows::of(&value).is_some() { Ok(value) } else { bounded(&value).cloned() }
        };
        match or_heavy(evaluate(&self.compiled), |env| {
            evaluate(&env.compile_expression_owned(self.source.compiled.clone())?)
        }) {
            Ok(value) if value.is_undefined() => Err(no_value(&self.source.written)),
            outcome => outcome.map_err(|error| explain(&error, &self.source)),
        }
    }
}

fn between_braces(text: &str) -> Option<&str> {
    let inner = text.strip_prefix("{{")?.strip_suffix("}}")?;
    // A dash beside the braces trims white space; it is not a minus sign.
    Some(inner.strip_prefix("- ").unwrap_or(inner).trim_end_matches('-'))
}

pub(crate) struct Text(Box<(Environment<'static>, Source)>);

impl Text {
    pub fn compile(source: &str) -> Result<Text, String> {
        let (mut env, source) = (LIGHT.clone(), Source::new(source, false)?);
        jinja::compile(&source.compiled, || env.add_template_owned("", source.compiled.clone()))
            .map_err(|error| explain(&error, &source))?;
        Ok(Text(Box::new((env, source))))
    }

    fn template(&self) -> Template<'_, '_> {
        self.0.0.get_template("").expect("added when compiled")
    }

    pub fn variables(&self) -> HashSet<String> {
        let template = self.template();
        let variables = || match without_slices(template.source(), false) {
            Some(source) => Ok(LIGHT.template_from_str(&source)?.undeclared_variables(true)),
            None => Ok(template.undeclared_variables(true)),
        };
        jinja::compile(template.source(), variables).unwrap_or_default()
    }

    fn run<T: Send>(&self, render: impl Fn(&Template) -> Result<T, Error> + Sync) -> Result<T, String> {
        let (_, source) = &*self.0;
        or_heavy(render(&self.template()), |env| render(&env.template_from_str(&source.compiled)?))
            .map_err(|error| explain(&error, source))
    }

    pub fn render(&self, scope: &Value) -> Result<String, String> {
        self.run(|template| template.render(scope.clone()))
    }

    /// Values in the path and the query are percent-encoded, so that they cannot add parameters.
    /// Those before the path make up the address itself, and are left as they are.
    pub fn render_url(&self, scope: &Value) -> Result<String, String> {
        let (_, source) = &*self.0;
        let (output, spans) = self.run(|template| template.render_with_spans(scope.clone()))?;
        let (mut url, mut past_host) = (String::with_capacity(output.len()), false);
        for span in spans {
            let piece = &output[span.output_range()];
            let is_value = span.kind() == OutputSpanKind::Expression;
            let written = source.written_at(span.source_range()).unwrap_or_default();
            let filter = written.rsplit('|').next().unwrap_or_default().trim();
            if is_value && past_host && !matches!(filter, "urlencode" | "safe") {
                if piece.split('/').any(|part| part == "..") && !url.contains('?') {
                    return Err(format!("`{}` would step out of the URL's path", excerpt(piece)));
                }
                url.extend(utf8_percent_encode(piece, URL_VALUE));
            } else {
                url.push_str(piece);
                past_host |= !is_value && piece.rsplit("://").next().is_some_and(|rest| rest.contains(['/', '?']));
            }
        }
        Ok(url)
    }
}

fn explain(error: &Error, source: &Source) -> String {
    let place = error.range().and_then(|range| source.written_at(range)).filter(|place| place.len() > 2);
    let source = source.written.as_str();
    match error.kind() {
        ErrorKind::UndefinedError => no_value(place.unwrap_or(source)),
        ErrorKind::OutOfFuel => format!("`{}` is past the limit on a template's work", excerpt(source)),
        kind => format!("{} in `{}`", error.detail().map_or_else(|| kind.to_string(), str::to_owned), excerpt(source)),
    }
}

fn no_value(expression: &str) -> String {
    format!("`{}` has no value; check the name, or give a fall-back with `| default(…)`", excerpt(expression))
}
