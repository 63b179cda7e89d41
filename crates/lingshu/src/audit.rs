use anyhow::{Result, bail};
use lingshu_app::AuditVerification;

use crate::options::Storage;
use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check that no entry has been changed, added or removed; the server may be running
    Verify {
        #[command(flatten)]
        storage: Storage,
        /// Print what was found as JSON
        #[arg(long)]
        json: bool,
    },
}

pub async fn act(Command::Verify { storage, json }: Command) -> Result<()> {
    let found = lingshu_app::verify_audit(&storage.location()?).await?;
    if json { output::json(&found) } else { output::result(&describe(&found)) }?;
    match found.faults.first() {
        Some(first) => bail!("the audit log has been tampered with: {}", first.message),
        None => Ok(()),
    }
}

fn describe(found: &AuditVerification) -> String {
    let AuditVerification { ok, entries, unchained, pruned, last_seq, last_hash, faults, notes } = found;
    let mut lines = Vec::from_iter(faults.iter().map(|fault| format!("Fault: {}.", fault.message)));
    lines.extend(
        ok.then(|| format!("The audit log is intact. Its last entry is {last_seq}, with the hash {last_hash}.")),
    );
    lines.push(format!("Entries checked: {entries}; not yet chained: {unchained}; pruned: {pruned}."));
    lines.extend(notes.iter().map(|note| format!("Note: {note}.")));
    lines.join("\n")
}
