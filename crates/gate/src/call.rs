//! What a skill is given for one call.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use async_trait::async_trait;
use lingshu_core::{Id, Level};
use lingshu_net::Outbound;
use parking_lot::Mutex;
use serde_json::Value;

use crate::secrets::Secrets;
use crate::shelf::Open;
use crate::{
    Agent, Answer, Charge, Draft, Failure, Fence, Files, Marks, Meter, Principal, Processes, Redactor, Shelf, Writings,
    Written, is_light, off_thread_unless,
};

/// In characters. An error may quote a whole web page.
const LONGEST_ERROR: usize = 2000;

/// What the user behind a run may touch at this moment.
#[async_trait]
pub trait Grants: Send + Sync {
    /// A connection of the run's space, by name or id.
    async fn connection(&self, name: &str) -> Result<Arc<Connection>, Failure>;

    fn files(&self) -> Files;

    fn outbound(&self) -> &Outbound;

    /// For the servers that connections name. A person chose those, so it may be wider than a model's own reach.
    fn outbound_to_connections(&self) -> &Outbound {
        self.outbound()
    }

    /// None for what a person does by hand.
    fn principal(&self) -> Option<&Principal> {
        None
    }

    /// Whether the step has an admin's powers.
    fn is_admin(&self) -> bool;

    fn processes(&self) -> Processes {
        Processes { network: self.is_admin(), ..Processes::default() }
    }

    /// The space's default model or else the server's, with the reach that it needs.
    async fn default_model(&self) -> Result<Option<(Arc<Connection>, &Outbound)>, Failure>;

    /// Counts a request to a model, unless a budget forbids it. None outside a run.
    async fn charge(
        &self,
        _connection: &str,
        _model: &str,
        _prompt_tokens: u64,
    ) -> Result<Option<Box<dyn Charge>>, Failure> {
        Ok(None)
    }

    /// None unless just one task of the run's space has this name or id.
    async fn task(&self, _name: &str) -> Result<Option<TaskVersion>, Failure> {
        Ok(None)
    }

    /// On the clock that the run's other limits follow.
    async fn sleep(&self, duration: Duration) {
        tokio::time::sleep(duration).await;
    }
}

/// An address with its secret in the clear. It has no `Debug` or `Serialize`, so it cannot be printed.
#[derive(Clone)]
pub struct Connection {
    pub id: Id,
    /// Changes with every edit, so that pools can be keyed by it.
    pub revision: i64,
    pub name: String,
    pub kind: String,
    pub config: Value,
    pub secret: Option<String>,
}

pub struct TaskVersion {
    pub id: Id,
    pub name: String,
    pub version: i32,
}

/// Hears of each connection with a secret that a call opens.
pub trait Witness: Send + Sync {
    fn secret_used(&self, connection: &Connection);
}

/// Receives a step's log lines.
pub type Log = Box<dyn Fn(Level, String) + Send + Sync>;

pub struct Call {
    grants: Arc<dyn Grants>,
    key: (Id, i64),
    log: Log,
    secrets: Mutex<Secrets>,
    output_is_whole: AtomicBool,
    has_connection: AtomicBool,
    draft: Option<Draft>,
    shelf: Open,
    meter: Meter,
    marks: Option<Arc<dyn Marks>>,
    writings: Writings,
    witness: Option<Arc<dyn Witness>>,
}

impl Call {
    pub fn new(grants: Arc<dyn Grants>, run: Id, position: i64, log: Log) -> Call {
        Call {
            grants,
            key: (run, position),
            log,
            secrets: Mutex::default(),
            output_is_whole: AtomicBool::new(false),
            has_connection: AtomicBool::new(false),
            draft: None,
            shelf: Open::default(),
            meter: Meter::default(),
            marks: None,
            writings: Writings::default(),
            witness: None,
        }
    }

    pub fn with_witness(self, witness: Arc<dyn Witness>) -> Call {
        Call { witness: Some(witness), ..self }
    }

    pub fn with_shelf(self, shelf: Shelf) -> Call {
        Call { shelf: Open(shelf), ..self }
    }

    /// For tables that the call gives or takes.
    pub fn shelf(&self) -> Shelf {
        self.shelf.0.clone()
    }

    pub fn with_marks(self, marks: Arc<dyn Marks>) -> Call {
        Call { marks: Some(marks), ..self }
    }

    /// What earlier attempts of this step have marked as done.
    pub async fn marks(&self) -> Result<HashSet<String>, Failure> {
        let Some(marks) = &self.marks else { return Ok(HashSet::new()) };
        marks.read().await
    }

    pub async fn mark(&self, names: Vec<String>) -> Result<(), Failure> {
        let Some(marks) = &self.marks else { return Ok(()) };
        marks.add(names).await
    }

    /// The same on every attempt of this step.
    pub fn idempotency_key(&self) -> String {
        format!("{}-{:x}", self.key.0, self.key.1)
    }

    pub fn run(&self) -> Id {
        self.key.0
    }

    pub fn log(&self, level: Level, message: impl Into<String>) {
        let mut message = message.into();
        self.secrets.lock().redact_text(&mut message);
        (self.log)(level, message);
    }

    pub fn files(&self) -> Files {
        Files { writings: Some(self.writings.clone()), fence: self.fence().cloned(), ..self.grants.files() }
    }

    /// None if no rule names a host, a path or a connection for this call.
    pub fn fence(&self) -> Option<&Fence> {
        self.principal().map(|by| &by.fence).filter(|fence| !fence.is_empty())
    }

    pub fn with_writings(self, writings: Writings) -> Call {
        Call { writings, ..self }
    }

    /// For a file that was not written through [`Call::files`].
    pub fn wrote(&self, written: Written) {
        self.writings.lock().push(written);
    }

    /// Once the call has opened a connection, this is for that connection's server.
    pub fn outbound(&self) -> &Outbound {
        if self.has_connection.load(Relaxed) {
            self.grants.outbound_to_connections()
        } else {
            self.outbound_elsewhere()
        }
    }

    /// For an address that no connection names.
    pub fn outbound_elsewhere(&self) -> &Outbound {
        self.grants.outbound()
    }

    pub fn principal(&self) -> Option<&Principal> {
        self.grants.principal()
    }

    /// The one at work, in a turn or in a task that names it.
    pub fn agent(&self) -> Option<&Agent> {
        self.principal()?.agents.last().map(|(_, agent)| agent)
    }

    pub fn with_draft(self, draft: Option<Draft>) -> Call {
        Call { draft, ..self }
    }

    /// Where to show a reply as it is written, if anyone can follow it.
    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    pub fn is_admin(&self) -> bool {
        self.grants.is_admin()
    }

    pub fn processes(&self) -> Processes {
        self.grants.processes()
    }

    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    pub async fn connection(&self, name: &str, kind: &str) -> Result<Arc<Connection>, Failure> {
        self.connection_among(name, &[kind]).await
    }

    pub async fn connection_among(&self, name: &str, kinds: &[&str]) -> Result<Arc<Connection>, Failure> {
        let connection = self.grants.connection(name).await?;
        if !kinds.contains(&&*connection.kind) {
            let (found, kind) = (&connection.kind, kinds.join(" / "));
            return Err(Failure::permanent(format!("connection `{name}` is of kind {found}; this step needs {kind}")));
        }
        self.open(&connection);
        Ok(connection)
    }

    /// For a connection that the space's settings name, and not the call.
    pub fn open(&self, connection: &Connection) {
        self.take_secret(connection);
        self.has_connection.store(true, Relaxed);
    }

    fn take_secret(&self, connection: &Connection) {
        if let Some(secret) = &connection.secret {
            self.conceal(secret);
            self.witness.iter().for_each(|witness| witness.secret_used(connection));
        }
    }

    pub async fn task(&self, name: &str) -> Result<Option<TaskVersion>, Failure> {
        self.grants.task(name).await
    }

    pub async fn default_model(&self) -> Result<Option<(Arc<Connection>, &Outbound)>, Failure> {
        let found = self.grants.default_model().await?;
        found.iter().for_each(|(connection, _)| self.take_secret(connection));
        Ok(found)
    }

    pub async fn charge(
        &self,
        connection: &str,
        model: &str,
        prompt_tokens: u64,
    ) -> Result<Option<Box<dyn Charge>>, Failure> {
        self.grants.charge(connection, model, prompt_tokens).await
    }

    pub async fn sleep(&self, duration: Duration) {
        self.grants.sleep(duration).await;
    }

    /// Keeps `secret` out of this call's output, error and log. A connection's own secret is
    /// covered already; a skill adds the forms that it derives, such as a Basic header.
    pub fn conceal(&self, secret: &str) {
        self.secrets.lock().add(secret);
    }

    /// For an output that cannot be an echo, such as a database's rows: there, a word that equals
    /// the password is real data. Errors and logs are still redacted.
    pub fn leave_output_whole(&self) {
        self.output_is_whole.store(true, Relaxed);
    }

    /// For text that is shown elsewhere than in the log or the output.
    pub fn redact_text(&self, text: &mut String) {
        self.secrets.lock().redact_text(text);
    }

    /// For text that comes in pieces. It knows the secrets that were concealed so far.
    pub fn redactor(&self) -> Redactor {
        Redactor::new(self.secrets.lock().clone())
    }

    /// The same for a file, in which an ordinary password, such as `admin` or `123456`, is taken for real data.
    pub fn file_redactor(&self) -> Redactor {
        Redactor::new(self.secrets.lock().for_files())
    }

    /// Makes what the other side said fit to show.
    pub fn redact_message(&self, message: &mut String) {
        // In this order, since a secret that was cut in two would not be found.
        self.secrets.lock().redact_text(message);
        if let Some((end, _)) = message.char_indices().nth(LONGEST_ERROR) {
            message.replace_range(end.., "…");
        }
    }

    /// The gate does this to every output, but does not see the rows that a skill puts in a file.
    pub async fn redact_output(&self, mut output: Value) -> Result<Value, Failure> {
        let secrets = self.secrets.lock().clone();
        if secrets.is_empty() {
            return Ok(output);
        }
        let light = is_light(&output);
        let (found, output) = off_thread_unless(light, move || Ok((secrets.redact_value(&mut output), output))).await?;
        if found {
            self.log(Level::Warn, "The output held the connection's secret, which was replaced with [secret].");
        }
        Ok(output)
    }

    pub(crate) async fn redact(&self, result: Result<Answer, Failure>) -> Result<Answer, Failure> {
        match result {
            Ok(Answer::Done(output)) if !self.output_is_whole.load(Relaxed) => {
                self.redact_output(output).await.map(Answer::Done)
            }
            Ok(answer) => Ok(answer),
            Err(mut failure) => {
                self.redact_message(&mut failure.message);
                Err(failure)
            }
        }
    }
}
