//! Reaching a server. A session has its space's rights, whether a person's step or a model's call opened it.

use std::path::PathBuf;
use std::sync::Arc;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use lingshu_core::Id;
use lingshu_gate::{Answer, Call, Connection, Definition, Failure, Registry, Runner};
use lingshu_skills::Finding;
use lingshu_skills::mcp::{self, Lease, McpConfig, Recipe, Sessions, Tool};
use serde_json::Value;
use tokio::sync::oneshot;

use super::health::{Attempts, FIRST_WAIT};
use super::tools::Listing;
use crate::backend::Backend;
use crate::{Actor, App, Error};

pub(crate) struct State {
    sessions: Sessions,
    pub(super) attempts: Attempts,
    backend: Backend,
}

impl State {
    pub(crate) fn new(registry: &mut Registry, backend: &Backend) -> State {
        registry.add_runner(Tools(backend.clone()));
        State { sessions: Sessions::default(), attempts: Attempts::default(), backend: backend.clone() }
    }

    pub(super) fn forget(&self, connection: Id) {
        self.sessions.close(connection);
        self.attempts.forget(connection);
    }
}

struct Tools(Backend);

impl Runner for Tools {
    const KIND: &str = mcp::KIND;
    const OUTPUTS: &[[&str; 3]] = mcp::OUTPUTS;

    async fn call(&self, definition: &Definition, args: Value, call: &Call) -> Result<Answer, Failure> {
        let (app, by) = self.0.enter(call).await?;
        let server = call.connection(&Recipe::of(definition)?.connection.to_string(), mcp::KIND).await?;
        mcp::conceal(&server, call);
        let session = Box::pin(app.reach(by.space, server.id)).await?;
        mcp::call(&session, &server.name, definition, args, call).await.map(Answer::Done)
    }
}

impl App {
    /// With a new session, so that a program that was updated starts afresh.
    pub(crate) async fn test_mcp_server(&self, actor: &Actor, id: Id) -> Finding {
        self.mcp.forget(id);
        let count = async {
            Box::pin(self.reach(actor.space, id)).await?;
            Ok::<_, Failure>(self.tool_set(actor.space, id).await?.map_or(0, |set| set.skills as usize))
        };
        count.await.map_or_else(Finding::from, McpConfig::finding)
    }

    /// Closes idle sessions, and tries the servers that were down.
    pub(crate) async fn tend_mcp_servers(self: Arc<Self>) {
        let retry = async {
            loop {
                self.engine.clock.sleep_until(Some(self.engine.now() + FIRST_WAIT)).await;
                let mut attempts = Vec::new();
                for (id, space) in self.mcp.attempts.due(self.engine.now()) {
                    attempts.push(self.reach(space, id));
                }
                join_all(attempts).await;
            }
        };
        tokio::join!(self.mcp.sessions.tend(), retry);
    }

    pub(super) fn program_home(&self, connection: Id) -> PathBuf {
        self.data.join("mcp").join(connection.to_string())
    }

    async fn reach(&self, space: Id, id: Id) -> Result<Lease, Failure> {
        let reached = self.lease(space, id).await;
        self.mcp.attempts.note(id, space, self.engine.now(), reached.as_ref().err());
        reached
    }

    async fn lease(&self, space: Id, id: Id) -> Result<Lease, Failure> {
        let grants = self.engine.grants_of_space(space).await.map_err(Error::from)?;
        let call = Arc::new(Call::new(grants, Id::generate(), 0, Box::new(|_, _| {})));
        let server = call.connection(&id.to_string(), mcp::KIND).await?;
        self.lease_as(&call, space, &server).await.map_err(|mut failure| {
            call.redact_message(&mut failure.message);
            failure
        })
    }

    async fn lease_as(&self, owner: &Arc<Call>, space: Id, server: &Connection) -> Result<Lease, Failure> {
        let endpoint = McpConfig::endpoint(server, self.program_home(server.id), owner)?;
        let (session, tools) = self.mcp.sessions.lease(space, server.id, endpoint, owner).await?;
        if let Some(tools) = tools {
            let first_is_kept = self.follow_tools(&session, tools, owner.clone(), space, server.id);
            let kept = first_is_kept.await.map_err(|_| Failure::not_applied(lingshu_store::Error::Closed))?;
            // The next call must list them again.
            kept.inspect_err(|_| self.mcp.sessions.close(server.id))?;
        }
        Ok(session)
    }

    /// In a task that lasts as long as the session. It tells when the first list is kept.
    fn follow_tools(
        &self,
        session: &Lease,
        first: Vec<Tool>,
        owner: Arc<Call>,
        space: Id,
        id: Id,
    ) -> oneshot::Receiver<crate::Result<()>> {
        let (product, backend, (tell, told)) = (session.server(), self.mcp.backend.clone(), oneshot::channel());
        let (mut listings, mut tell) = (stream::iter([first]).chain(session.listings()).boxed(), Some(tell));
        self.engine.spawn(async move {
            while let Some(tools) = listings.next().await {
                let Ok(app) = backend.app().await else { return };
                let kept = match Listing::of(product.clone(), tools, id, &owner).await {
                    Ok(listing) => app.keep_tools(space, id, Some(listing)).await,
                    Err(error) => Err(error),
                };
                match tell.take() {
                    Some(tell) => _ = tell.send(kept),
                    // The next call opens another, and says what is wrong.
                    None if kept.is_err() => app.mcp.sessions.close(id),
                    None => {}
                }
            }
        });
        told
    }
}
