//! Every request to a model goes through here: choosing the model, waiting for its server, and paying for it.

use std::time::Duration;

use lingshu_core::Level;
use lingshu_gate::{Call, Charge, Connection, Failure, ModelChoice};
use lingshu_model::{Chat, Error, Finish, Model, Piece, Reply, Seat, Usage};
use lingshu_net::Outbound;

use super::ModelConfig;
use crate::connection::Config;

/// For an agent that names none. Without an agent, the step's own limit is the only one.
const USUAL_TIMEOUT: Duration = Duration::from_secs(300);
const NO_MODEL: &str = "no model is set up. Add or choose one on the Models page, or have an admin set LINGSHU_MODEL_URL, \
                        LINGSHU_MODEL and LINGSHU_MODEL_PROVIDER for everyone";

pub struct Asker<'a> {
    pub model: Model,
    /// Its name.
    pub connection: String,
    pub outbound: &'a Outbound,
    pub(super) call: &'a Call,
    /// The agent's, unless the step names a connection.
    chosen: Option<&'a ModelChoice>,
    /// Those not yet tried.
    fallbacks: &'a [String],
    is_in_background: bool,
}

/// Why there is no reply.
pub enum Fault {
    /// Another model may do better.
    Model(Failure),
    Budget(Failure),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        match fault {
            Fault::Model(failure) | Fault::Budget(failure) => failure,
        }
    }
}

impl<'a> Asker<'a> {
    /// The agent's model or else the default one, unless a connection is named.
    pub async fn new(call: &'a Call, connection: Option<&str>, model: Option<String>) -> Result<Asker<'a>, Failure> {
        let chosen = call.agent().map(|agent| &agent.model).filter(|_| connection.is_none());
        let model = model.or(chosen.and_then(|chosen| chosen.name.clone()));
        let (connection, outbound) = match connection.or(chosen.and_then(|chosen| chosen.connection.as_deref())) {
            Some(name) => (call.connection(name, ModelConfig::KIND).await?, call.outbound()),
            None => call.default_model().await?.ok_or_else(|| Failure::permanent(NO_MODEL))?,
        };
        let fallbacks = chosen.map_or(&[][..], |chosen| &chosen.fallbacks[..]);
        Ok(Asker { chosen, fallbacks, ..Asker::of(call, &connection, outbound, model)? })
    }

    /// Whichever connections the agent may use.
    pub fn through(call: &'a Call, connection: &Connection, model: Option<String>) -> Result<Asker<'a>, Failure> {
        call.open(connection);
        Asker::of(call, connection, call.outbound(), model)
    }

    fn of(
        call: &'a Call,
        connection: &Connection,
        outbound: &'a Outbound,
        name: Option<String>,
    ) -> Result<Asker<'a>, Failure> {
        let model = ModelConfig::model(connection, name)?;
        if model.has_placeholder_key() {
            call.leave_output_whole();
        }
        let connection = connection.name.clone();
        Ok(Asker { model, connection, outbound, call, chosen: None, fallbacks: &[], is_in_background: false })
    }

    /// Its requests take only a seat that is spare, and fail rather than keep another waiting.
    pub fn in_background(self) -> Asker<'a> {
        Asker { is_in_background: true, ..self }
    }

    /// With no messages yet, and the agent's settings.
    pub fn chat(&self) -> Chat {
        let Some(&ModelChoice { temperature, max_tokens, thinking, .. }) = self.chosen else { return Chat::default() };
        Chat { temperature, max_tokens, thinking, ..Chat::default() }
    }

    /// The next model to ask after this fault, or else the step's failure.
    pub async fn fall_back(&self, fault: Fault) -> Result<Asker<'a>, Failure> {
        let (call, mut left) = (self.call, self.fallbacks);
        let Fault::Model(failure) = fault else { return Err(fault.into()) };
        while let [name, fallbacks @ ..] = left {
            match call.connection(name, ModelConfig::KIND).await {
                Ok(connection) => {
                    let (failed, mut why) = (&self.connection, failure.message);
                    call.redact_message(&mut why);
                    call.log(Level::Warn, format!("`{name}` is asked, since `{failed}` failed: {why}"));
                    call.draft().into_iter().for_each(|draft| draft.begin_again());
                    let next = Asker::of(call, &connection, call.outbound(), None)?;
                    return Ok(Asker {
                        chosen: self.chosen,
                        fallbacks,
                        is_in_background: self.is_in_background,
                        ..next
                    });
                }
                Err(Failure { message, .. }) => call.log(Level::Warn, message),
            }
            left = fallbacks;
        }
        Err(failure)
    }

    /// From this model or else a fall-back, with the name of the one that answered.
    pub async fn reply(&self, chat: &Chat) -> Result<(Reply, String), Failure> {
        let mut fallback = None;
        loop {
            let asker = fallback.as_ref().unwrap_or(self);
            let next = match asker.converse(chat).await {
                Ok(reply) => return Ok((reply, asker.model.name.clone())),
                Err(fault) => asker.fall_back(fault).await?,
            };
            fallback = Some(next);
        }
    }

    /// The reply is whole, and has text or calls.
    pub async fn converse(&self, chat: &Chat) -> Result<Reply, Fault> {
        let (seat, mut charge) = self.admit(chat.likely_tokens()).await?;
        let mut listener = |Piece { anew, text, reasoning, tokens }: Piece<'_>| {
            if let Some(draft) = self.call.draft() {
                if anew {
                    draft.begin_again();
                }
                draft.add(text, reasoning);
            }
            charge.as_mut().map_or(Ok(()), |charge| charge.add_output(tokens)).map_err(|spent| spent.message)
        };
        let outcome = tokio::select! {
            outcome = self.in_time(self.model.stream(self.outbound, chat, &mut listener)) => outcome,
            () = seat.until_wanted(), if self.is_in_background => {
                return Err(Fault::Model(Failure::not_applied("the model's server was needed for other requests")));
            }
        };
        let outcome = outcome.map_err(|seconds| {
            let late = format!("the model had not finished its reply after the agent's time limit of {seconds} s");
            Fault::Model(Failure::permanent(late))
        })?;
        let counted = match &outcome {
            Ok(Reply { usage: Usage { input_tokens, output_tokens }, .. }) => input_tokens.zip(*output_tokens),
            Err(error) => error.is_refusal().then_some((0, 0)),
        };
        if let (Some(charge), Some((input, output))) = (&mut charge, counted) {
            charge.settle(input, output);
        }
        let reply = outcome.map_err(|error| match error {
            Error::Halted(_) => Fault::Budget(failure(error)),
            _ => Fault::Model(failure(error)),
        })?;
        if let Some(read) = reply.usage.input_tokens.filter(|&read| read > 0 && read < chat.fewest_tokens())
            && chat.fewest_tokens() > 256
        {
            let warning = format!("The model read only {read} tokens, so its server may have cut the prompt.");
            self.call.log(Level::Warn, warning);
        }
        whole(reply).map_err(Fault::Model)
    }

    /// What a request must hold for as long as it is under way.
    pub(super) async fn admit(&self, prompt_tokens: u64) -> Result<(Seat, Option<Box<dyn Charge>>), Fault> {
        let seat =
            async { if self.is_in_background { self.model.spare_seat().await } else { self.model.seat().await } };
        let seat = self.in_time(seat).await.map_err(|seconds| {
            Fault::Model(Failure::not_applied(format!("the model's server was busy with others for {seconds} s")))
        })?;
        let charge = self.call.charge(&self.connection, &self.model.name, prompt_tokens).await;
        Ok((seat, charge.map_err(Fault::Budget)?))
    }

    /// Or else the limit, in seconds.
    async fn in_time<T>(&self, work: impl Future<Output = T>) -> Result<T, f64> {
        let Some(ModelChoice { timeout, .. }) = self.chosen else { return Ok(work.await) };
        let limit = timeout.as_ref().and_then(|limit| limit.duration().ok()).unwrap_or(USUAL_TIMEOUT);
        tokio::select! {
            biased;
            () = self.call.sleep(limit) => Err(limit.as_secs_f64()),
            done = work => Ok(done),
        }
    }
}

fn whole(reply: Reply) -> Result<Reply, Failure> {
    match &reply.finish {
        Finish::Stopped(reason) => Err(Failure::not_applied(format!("the server stopped the reply: {reason}"))),
        // A call that was cut off is no JSON, and goes back to the model.
        _ if !reply.calls.is_empty() => Ok(reply),
        Finish::Length => Err(Failure::permanent(
            "the reply was cut off by the length limit. Raise `max_tokens` or the connection's `context_size`, or \
             ask for less",
        )),
        Finish::Whole if reply.text.trim().is_empty() => Err(Failure::not_applied("the model's reply is empty")),
        Finish::Whole => Ok(reply),
    }
}

pub fn failure(error: Error) -> Failure {
    match error {
        Error::Net(error) => error.into(),
        Error::Status { status, retry_after, .. } => Failure::of_status(status, retry_after, error),
        Error::Failed(_) | Error::Unfinished => Failure::uncertain(error),
        _ => Failure::permanent(error),
    }
}
