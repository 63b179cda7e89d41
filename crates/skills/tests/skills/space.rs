//! A space of one's own: a folder, connections and a reach.

use std::sync::Arc;

use async_trait::async_trait;
use lingshu_core::Id;
use lingshu_gate::{Answer, Call, Connection, Failure, FailureKind, Files, Grants, Registry, Shelf};
use lingshu_net::{Outbound, Reach};
use lingshu_table::Table;
use parking_lot::Mutex;
use serde_json::Value;
use tempfile::TempDir;

#[derive(Clone)]
pub struct Space {
    pub folder: Arc<TempDir>,
    pub outbound: Outbound,
    pub registry: Arc<Registry>,
    is_admin: bool,
    connections: Vec<Arc<Connection>>,
    log: Arc<Mutex<String>>,
    pub blobs: Arc<TempDir>,
    /// The handles that its calls have given, all of which are lent to later ones.
    tables: Arc<Mutex<Vec<Value>>>,
}

impl Space {
    /// With an admin's reach.
    pub fn new() -> Space {
        Space {
            folder: Arc::new(TempDir::new().unwrap()),
            outbound: Outbound::new(Reach::Private, Default::default()),
            registry: Arc::new(lingshu_skills::registry()),
            is_admin: true,
            connections: Vec::new(),
            log: Arc::default(),
            blobs: Arc::new(TempDir::new().unwrap()),
            tables: Arc::default(),
        }
    }

    pub fn as_member(&self, allowed: &str) -> Space {
        Space { outbound: Outbound::new(Reach::Public, allowed.parse().unwrap()), is_admin: false, ..self.clone() }
    }

    /// One named `default` is also the default model.
    pub fn connect(mut self, name: &str, kind: &str, mut config: Value, secret: Option<&str>) -> Space {
        let mut secret = secret.map(str::to_owned);
        assert_eq!(lingshu_skills::check_connection(kind, &mut config, &mut secret), []);
        let (name, kind) = (name.to_owned(), kind.to_owned());
        self.connections.push(Arc::new(Connection { id: Id::generate(), revision: 1, name, kind, config, secret }));
        self
    }

    pub fn put(&self, path: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(path), bytes).unwrap();
    }

    pub fn log(&self) -> String {
        self.log.lock().clone()
    }

    pub async fn call(&self, skill: &str, args: Value) -> Result<Answer, Failure> {
        let log = self.log.clone();
        let call = Call::new(Arc::new(self.clone()), Id(1), 2, Box::new(move |_, line| log.lock().push_str(&line)));
        let shelf = self.shelf();
        let answer = self.registry.admit(skill, args)?.run(call.with_shelf(shelf.clone())).await?;
        if let Answer::Done(output) = &answer
            && shelf.holds(&output["rows"])
        {
            self.tables.lock().push(output["rows"].clone());
        }
        Ok(answer)
    }

    fn shelf(&self) -> Shelf {
        Shelf::new(self.blobs.path(), Id(1), self.tables.lock().iter())
    }

    /// The rows of a table step's output, whether it lists them or has them in a file.
    pub fn rows(&self, output: &Value) -> Vec<Value> {
        Table::try_from(output.clone()).unwrap().open(&self.shelf()).unwrap().into_json().unwrap()
    }

    pub async fn output(&self, skill: &str, args: Value) -> Value {
        match self.call(skill, args.clone()).await {
            Ok(Answer::Done(output)) => output,
            other => panic!("{args} gave {other:?}"),
        }
    }

    pub async fn fails(&self, skill: &str, args: Value, kind: FailureKind, saying: &str) -> Failure {
        match self.call(skill, args.clone()).await {
            Err(failure) if failure.kind == kind && failure.message.contains(saying) => failure,
            other => panic!("{args} should fail as {kind:?} with `{saying}`, but gave {other:?}"),
        }
    }
}

#[async_trait]
impl Grants for Space {
    async fn connection(&self, name: &str) -> Result<Arc<Connection>, Failure> {
        let found = self.connections.iter().find(|connection| connection.name == name);
        found.cloned().ok_or_else(|| Failure::permanent("no such connection"))
    }

    fn files(&self) -> Files {
        Files::new(self.folder.path().into(), Vec::new())
    }

    fn outbound(&self) -> &Outbound {
        &self.outbound
    }

    fn is_admin(&self) -> bool {
        self.is_admin
    }

    async fn default_model(&self) -> Result<Option<(Arc<Connection>, &Outbound)>, Failure> {
        let found = self.connections.iter().find(|connection| connection.name == "default");
        Ok(found.map(|connection| (connection.clone(), &self.outbound)))
    }
}
