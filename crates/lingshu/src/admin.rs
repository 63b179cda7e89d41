use anyhow::{Result, ensure};

use crate::options::{Storage, ask_password};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    storage: Storage,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Give a user a new password, typed or piped in; the server may be running
    ResetPassword {
        #[arg(default_value = "admin")]
        username: String,
    },
    /// Remove a user's one-time codes, after a lost phone; the server may be running
    ResetTotp {
        #[arg(default_value = "admin")]
        username: String,
    },
    /// After the encryption key is lost: drop the secrets that it held, and make a new key
    ForgetSecrets,
}

pub async fn act(Args { command, storage }: Args) -> Result<()> {
    let location = storage.location()?;
    let exists = location.database.is_some() || location.data.is_dir();
    ensure!(exists, "there is no data folder {}; name the server's with --data", location.data.display());
    match command {
        Command::ResetPassword { username } => {
            lingshu_app::reset_password(&location, &username, ask_password("New password: ")?).await?;
            println!("The password of {username} has been changed.");
        }
        Command::ResetTotp { username } => {
            lingshu_app::reset_totp(&location, &username).await?;
            println!("The one-time codes of {username} have been removed.");
        }
        Command::ForgetSecrets => {
            let forgotten = lingshu_app::forget_secrets(&location).await?;
            println!("The database now uses a new key. Secrets to enter again: {}", forgotten.len());
            forgotten.iter().for_each(|(owner, connection)| println!("  {connection} (of {owner})"));
        }
    }
    Ok(())
}
