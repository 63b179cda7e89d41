//! `lingshu skill`: skill packs on this machine.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::{BadInput, options, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Read a skill pack, and say what it lacks. A variable counts if it is set in this environment
    Check {
        /// A folder with a SKILL.md, a zip of one, or that file
        dir: PathBuf,
        #[arg(long)]
        json: bool,
    },
}

pub fn act(Command::Check { dir, json }: Command) -> Result<()> {
    let check = lingshu_app::check_pack(&dir, |name| options::variable(name).is_some());
    let check = check.map_err(|why| BadInput(format!("{}: {}", dir.display(), output::text(&json!(why)))))?;
    if json {
        let lingshu_app::PackCheck { name, description, available, missing, .. } = check;
        return output::json(
            &json!({"name": name, "description": description, "available": available, "missing": missing}),
        );
    }
    let mut out = std::io::stdout().lock();
    let state = if check.available { "available" } else { "not available" };
    writeln!(out, "{}: {state}\n{}", check.name, output::text(&json!(check.description.trim())))?;
    for (need, names) in check.unmet.iter().zip(&check.missing) {
        writeln!(out, "  missing {}: {}", output::text(&json!(need.kind)), output::text(&json!(names)))?;
    }
    Ok(())
}
