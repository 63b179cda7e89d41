//! The `lingshu` command. It exits with 0 on success, 2 for bad input and 1 for any other failure.

mod admin;
mod approving;
mod audit;
mod files;
mod log;
mod options;
mod output;
mod remote;
mod run;
mod schedule;
mod serve;
mod skill;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Lingshu (灵枢): scheduled tasks that read real data, call a model and keep a true record.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start the server
    Serve(serve::Args),
    /// Run a task file once, with no server
    Run(run::Args),
    /// Read cron or plain words, and show the next firings
    Schedule(schedule::Args),
    /// Work with skill packs
    #[command(subcommand)]
    Skill(skill::Command),
    #[command(flatten)]
    Remote(remote::Command),
    /// Mend a server's stored data, from the machine that it runs on
    Admin(admin::Args),
    /// Check a server's audit log, from the machine that it runs on
    #[command(subcommand)]
    Audit(audit::Command),
}

/// Something wrong with what the user typed or wrote, as opposed to a failure.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadInput(String);

fn main() -> std::io::Result<ExitCode> {
    lingshu_app::serve_if_child();
    let (Cli { command }, runtime) = (Cli::parse(), tokio::runtime::Runtime::new()?);
    let code = runtime.block_on(act(command));
    // What matters is on disk by now, and a blocked thread must not keep the process alive.
    runtime.shutdown_background();
    Ok(code)
}

async fn act(command: Command) -> ExitCode {
    // The server starts its log once it knows its data folder.
    if !matches!(command, Command::Serve(_)) {
        log::start("error", None);
    }
    lingshu_net::install_tls();

    let outcome = match command {
        Command::Serve(args) => serve::serve(args).await,
        Command::Run(args) => run::run(args).await,
        Command::Schedule(args) => schedule::read(args),
        Command::Skill(command) => skill::act(command),
        Command::Remote(command) => remote::act(command).await,
        Command::Admin(args) => admin::act(args).await,
        Command::Audit(command) => audit::act(command).await,
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // Whoever was reading, such as `head`, has seen enough.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) {
        return ExitCode::FAILURE;
    }
    eprintln!("{error:#}");
    ExitCode::from(if error.is::<BadInput>() { 2 } else { 1 })
}
