use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use lingshu_app::{App, Config, Health, LogFiles};
use tokio::net::{TcpListener, TcpSocket};

use crate::options::{self, Storage};

/// How long steps under way may take to finish when the server is told to stop.
const GRACE: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, env = "LINGSHU_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8520")]
    listen: String,
    #[command(flatten)]
    storage: Storage,
    /// How many runs may be calling skills at once [default: 256]
    #[arg(long, env = "LINGSHU_WORKERS", value_name = "N")]
    workers: Option<NonZeroUsize>,
}

pub async fn serve(args: Args) -> Result<()> {
    // Each worker may hold sockets, and the usual limit of 1,024 files is soon reached.
    let _ = rlimit::increase_nofile_limit(1 << 20);
    let mut config = Config::new(args.storage.location()?);
    crate::log::start("warn,lingshu=info", Some(LogFiles::open(&config.location)?));
    config.environment = options::environment()?;
    config.workers = args.workers.map_or(config.workers, NonZeroUsize::get);
    // Before the engine starts, so that a server that cannot listen has begun no step.
    let listener = listen(&args.listen).await.with_context(|| format!("cannot listen on {}", args.listen))?;
    let (address, data) = (listener.local_addr()?, config.location.data.clone());

    let app = App::open(config).await?;
    let bootstrap = app.bootstrap(options::variable("LINGSHU_ADMIN_PASSWORD")).await;
    if let Some(token) = bootstrap.context("LINGSHU_ADMIN_PASSWORD")? {
        // Not through the log, whose filter could hide it and whose files would keep it.
        eprintln!("No user exists yet. Create the first admin at http://{address}/#/setup?token={token}");
    }
    tracing::info!("listening on http://{address}, with data in {}", data.display());

    let mut health = app.health();
    tokio::select! {
        served = lingshu_server::serve(app.clone(), lingshu_web::router(), listener) => served?,
        asked = stop_signal() => asked?,
        _ = health.wait_for(|health| *health == Health::Deposed) => bail!("another server has taken this database over"),
    }
    tracing::info!("stopping; steps under way have {} s to finish", GRACE.as_secs());
    app.close_audit().await;
    app.engine.stop(GRACE).await;
    Ok(())
}

async fn listen(address: &str) -> Result<TcpListener> {
    let address: SocketAddr = tokio::net::lookup_host(address).await?.next().context("no such address")?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    Ok(socket.listen(4096)?)
}

pub async fn stop_signal() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let mut terminate = signal(SignalKind::terminate())?;
        tokio::select! {
            _ = terminate.recv() => Ok(()),
            interrupted = tokio::signal::ctrl_c() => interrupted,
        }
    }
    #[cfg(not(unix))]
    tokio::signal::ctrl_c().await
}
