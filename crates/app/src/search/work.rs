//! Where the work of search is done, so that it holds up nothing else.

use std::sync::{Arc, LazyLock};

use lingshu_gate::LIGHT_WORK;
use tokio::sync::{Semaphore, oneshot};

use crate::{App, Error, Result};

static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
static PROMPT: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(*CORES * 2));
static HEAVY: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new((*CORES / 2).max(2)));

/// For what somebody is waiting on.
pub async fn prompt<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let place = PROMPT.acquire().await;
    tokio::task::spawn_blocking(move || (work(), place).0).await.map_err(Error::internal)
}

/// On a thread of its own, since a priority that was lowered cannot be raised. Threads that it starts inherit that.
pub async fn heavy<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let (place, (tell, told)) = (HEAVY.acquire().await, oneshot::channel());
    let run = move || {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 10);
        let _ = tell.send((work(), place).0);
    };
    std::thread::Builder::new().name("lingshu-index".to_owned()).spawn(run).map_err(Error::internal)?;
    told.await.map_err(|_| Error::internal("indexing broke off"))
}

pub async fn sized<T: Send + 'static>(bytes: usize, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    if bytes <= LIGHT_WORK { prompt(work).await } else { heavy(work).await }
}

impl App {
    pub(super) async fn shared(&self) -> Result<Arc<App>> {
        Ok(self.search.backend.app().await.map_err(|_| lingshu_store::Error::Closed)?)
    }

    /// The work goes on if its caller is dropped, so rows and indexes stay in step. It ends with the engine.
    pub(super) async fn unbroken<T: Send + 'static, F>(&self, work: impl FnOnce(Arc<App>) -> F) -> Result<T>
    where
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let (work, (tell, told)) = (Box::pin(work(self.shared().await?)), oneshot::channel());
        self.engine.spawn(async move { drop(tell.send(work.await)) });
        told.await.map_err(|_| lingshu_store::Error::Closed)?
    }
}
