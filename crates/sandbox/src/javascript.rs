//! JavaScript, on QuickJS. It has the language's own library and `console`, and no way out.

use lingshu_core::Level;
use lingshu_gate::{Call, Failure, is_light, off_thread_unless};
use rquickjs::context::EvalOptions;
use rquickjs::{CatchResultExt, CaughtError, Coerced, Context, Ctx, Promise, Runtime};
use serde_json::Value;

use crate::session::too_much_memory;
use crate::{Function, Isolation, compute, function};

const HOST: &str = include_str!("host.js");
/// What stack traces call the user's code.
const FILE: &str = "code";
const STACK: usize = 8 << 20;

pub struct JavaScript;

/// Runs `code` as the body of a function, and gives the JSON of what it returns, if anything.
pub async fn run_javascript(code: String, input: Value, call: &Call) -> Result<Option<String>, Failure> {
    Isolation::required_for(call).await?;
    let request = off_thread_unless(is_light(&input), move || Ok(format!("{input}\n{code}").into_bytes())).await?;
    compute::<JavaScript>(request, call).await
}

impl Function for JavaScript {
    const NAME: &str = "javascript";

    type Output = Option<String>;

    /// Has the C library read the time zone's file.
    fn prepare() {
        let _ = in_context(|context| context.eval::<f64, _>("new Date().getTimezoneOffset()"));
    }

    fn run(request: Vec<u8>) -> Result<Option<String>, String> {
        let request = String::from_utf8_lossy(&request);
        let (input, code) = request.split_once('\n').unwrap_or_default();
        let outcome = in_context(|context| Ok(evaluate(&context, code, input).catch(&context).map_err(describe)));
        outcome.map_err(|error| error.to_string())?
    }
}

fn in_context<T>(work: impl FnOnce(Ctx) -> rquickjs::Result<T>) -> rquickjs::Result<T> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(JavaScript::MOST_MEMORY as usize);
    runtime.set_max_stack_size(STACK);
    // The process is about to end, which is quicker than collecting the garbage.
    std::mem::ManuallyDrop::new(Context::full(&runtime)?).with(work)
}

fn evaluate(context: &Ctx, code: &str, input: &str) -> rquickjs::Result<Option<String>> {
    let log = rquickjs::Function::new(context.clone(), |level: String, text: String| {
        function::log(level.parse().unwrap_or(Level::Info), &text)
    })?;
    let mut options = EvalOptions::default();
    (options.strict, options.filename) = (false, Some(FILE.to_owned()));
    // On the code's first line, so that the lines keep their numbers.
    let body: rquickjs::Function = context.eval_with_options(format!("(async () => {{{code}\n}})"), options)?;
    let host: rquickjs::Function = context.eval(HOST)?;
    host.call::<_, Promise>((body, input, log))?.finish()
}

fn describe(error: CaughtError) -> String {
    let text = |value: &rquickjs::Value| value.get::<Coerced<String>>().map(|text| text.0).unwrap_or_default();
    let (message, line) = match &error {
        CaughtError::Error(rquickjs::Error::WouldBlock) => {
            return "the code awaits something that can never happen".to_owned();
        }
        CaughtError::Error(error) => (error.to_string(), None),
        CaughtError::Exception(error) => (text(error.as_value()), error.stack().as_deref().and_then(line_in)),
        CaughtError::Value(value) => (text(value), None),
    };
    match line {
        // With no memory left even for an error, QuickJS throws null.
        _ if matches!(&*message, "InternalError: out of memory" | "null") => {
            too_much_memory(JavaScript::MOST_MEMORY).message
        }
        Some(line) => format!("the code failed at line {line}: {message}"),
        None => format!("the code failed: {message}"),
    }
}

fn line_in(stack: &str) -> Option<u32> {
    stack.split_once(&format!("{FILE}:"))?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
