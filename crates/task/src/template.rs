//! Templates and expressions, compiled once and rendered once: what they produce is never read as a template.

use std::collections::HashSet;
use std::sync::LazyLock;

use jiff::{Span, Timestamp, ZonedDateTime, civil, fmt::temporal::Pieces, tz::TimeZone};
use lingshu_core::excerpt;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::ValueKind;
use minijinja::{Environment, Error, ErrorKind, OutputSpanKind, UndefinedBehavior, Value};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// Enough to loop over a few hundred thousand rows; stops a runaway within about a second.
const FUEL: u64 = 10_000_000;
const URL_VALUE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut env = Environment::new();
    env.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    env.set_fuel(Some(FUEL));
    env.set_debug(false);
    env.set_syntax(SyntaxConfig::builder().keep_trailing_newline(true).build().expect("the default delimiters"));
    // Values print as JSON does, not as Python does, and null prints as nothing.
    env.set_formatter(|out, state, value| match value.kind() {
        ValueKind::None => Ok(()),
        ValueKind::Bool | ValueKind::Seq | ValueKind::Map => {
            minijinja::escape_formatter(out, state, &serde_json::to_string(value).map_err(invalid)?.into())
        }
        _ => minijinja::escape_formatter(out, state, value),
    });
    env.remove_global("debug");
    env.add_filter("shift", shift);
    env.add_filter("strftime", strftime);
    env
});

pub(crate) fn is_builtin(name: &str) -> bool {
    ENVIRONMENT.globals().any(|(global, _)| global == name)
}

pub(crate) fn has_template(text: &str) -> bool {
    text.contains("{{") || text.contains("{%")
}

pub(crate) struct Expression {
    source: String,
    compiled: minijinja::Expression<'static, 'static>,
}

impl Expression {
    /// With or without the braces around it.
    pub fn compile(text: &str) -> Result<Expression, String> {
        let source = between_braces(text.trim()).unwrap_or(text).trim().to_owned();
        let compiled =
            ENVIRONMENT.compile_expression_owned(source.clone()).map_err(|error| explain(&error, &source))?;
        Ok(Expression { source, compiled })
    }

    /// The expression, if the text is exactly one `{{ expression }}`.
    pub fn whole(text: &str) -> Option<Expression> {
        between_braces(text).and_then(|_| Expression::compile(text).ok())
    }

    pub fn variables(&self) -> HashSet<String> {
        self.compiled.undeclared_variables(true)
    }

    pub fn evaluate(&self, scope: &Value) -> Result<Value, String> {
        let value = self.compiled.eval(scope.clone()).map_err(|error| explain(&error, &self.source))?;
        if value.is_undefined() {
            return Err(no_value(&self.source));
        }
        Ok(value)
    }
}

fn between_braces(text: &str) -> Option<&str> {
    let inner = text.strip_prefix("{{")?.strip_suffix("}}")?;
    // A dash beside the braces trims white space; it is not a minus sign.
    Some(inner.strip_prefix("- ").unwrap_or(inner).trim_end_matches('-'))
}

pub(crate) struct Text(Box<Environment<'static>>);

impl Text {
    pub fn compile(source: &str) -> Result<Text, String> {
        let mut env = Box::new(ENVIRONMENT.clone());
        env.add_template_owned("", source.to_owned()).map_err(|error| explain(&error, source))?;
        Ok(Text(env))
    }

    fn template(&self) -> minijinja::Template<'_, '_> {
        self.0.get_template("").expect("added when compiled")
    }

    pub fn variables(&self) -> HashSet<String> {
        self.template().undeclared_variables(true)
    }

    pub fn render(&self, scope: &Value) -> Result<String, String> {
        let template = self.template();
        template.render(scope.clone()).map_err(|error| explain(&error, template.source()))
    }

    /// Values in the path and the query are percent-encoded, so that they cannot add parameters.
    /// Those before the path make up the address itself, and are left as they are.
    pub fn render_url(&self, scope: &Value) -> Result<String, String> {
        let template = self.template();
        let source = template.source();
        let (output, spans) = template.render_with_spans(scope.clone()).map_err(|error| explain(&error, source))?;
        let (mut url, mut past_host) = (String::with_capacity(output.len()), false);
        for span in spans {
            let piece = &output[span.output_range()];
            let is_value = span.kind() == OutputSpanKind::Expression;
            let filter = source[span.source_range()].rsplit('|').next().unwrap_or_default().trim();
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

fn explain(error: &Error, source: &str) -> String {
    let place = error.range().and_then(|range| source.get(range)).filter(|place| place.len() > 2).unwrap_or(source);
    match error.kind() {
        ErrorKind::UndefinedError => no_value(place),
        ErrorKind::OutOfFuel => format!("`{}` is past the limit on a template's work", excerpt(source)),
        kind => format!("{} in `{}`", error.detail().map_or_else(|| kind.to_string(), str::to_owned), excerpt(source)),
    }
}

fn no_value(expression: &str) -> String {
    format!("`{}` has no value; check the name, or give a fall-back with `| default(…)`", excerpt(expression))
}

fn invalid(error: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidOperation, error.to_string())
}

/// A date, a date and time, or one with an offset; the last is placed in the run's zone if it agrees with it.
fn moment(state: &minijinja::State, text: &str) -> Result<(ZonedDateTime, Pieces<'static>), jiff::Error> {
    let pieces = Pieces::parse(text)?.into_owned();
    let local = pieces.date().to_datetime(pieces.time().unwrap_or(civil::Time::midnight()));
    if pieces.offset().is_none() {
        return Ok((local.to_zoned_datetime(TimeZone::UTC)?, pieces));
    }
    let zone = state.lookup("slot").and_then(|slot| slot.get_attr("timezone").ok());
    let zone = zone.and_then(|name| lingshu_schedule::zone(name.as_str()?).ok()).unwrap_or(TimeZone::UTC);
    Ok((text.parse::<Timestamp>()?.to_zoned_datetime(zone), pieces))
}

/// `slot.date | shift("-1 month")`. The result has the form of what came in.
fn shift(state: &minijinja::State, text: &str, by: &str) -> Result<String, Error> {
    let (moment, form) = moment(state, text).map_err(invalid)?;
    let moved = by.parse::<Span>().and_then(|span| moment.checked_add(span)).map_err(invalid)?;
    Ok(match (form.time(), form.offset()) {
        (None, _) => moved.date().to_string(),
        (_, None) => moved.datetime().to_string(),
        _ => moved.timestamp().display_with_offset(moved.offset()).to_string(),
    })
}

fn strftime(state: &minijinja::State, text: &str, format: &str) -> Result<String, Error> {
    moment(state, text).and_then(|(moment, _)| jiff::fmt::strtime::format(format, &moment)).map_err(invalid)
}
