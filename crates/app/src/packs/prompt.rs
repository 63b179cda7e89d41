//! What a model is told of packs: the instructions of those that are pinned, and a bounded list of the others.

use lingshu_agent::TurnInput;
use lingshu_core::{ChatMode, excerpt, nearest};
use lingshu_gate::{Call, Principal};
use lingshu_pack::{MAIN_FILE, Manifest, NeedKind};
use lingshu_skills::packed::BASE_DIR;
use lingshu_store::PackRow;

use super::Pack;
use super::shelf::files_of;
use crate::{App, Error, Kind, Result};

/// In bytes: for packs with their descriptions, and then for bare names.
const ROOM: [usize; 2] = [3000, 1000];
/// In characters.
const LONGEST_SUMMARY: usize = 300;
const MOST_NAMED_FILES: usize = 100;
const MOST_FOUND: usize = 10;

impl App {
    /// A part of the system prompt, which may be empty.
    pub(crate) async fn packs_in_prompt(&self, turn: &TurnInput, call: &Call, by: &Principal) -> Result<String> {
        let pinned = call.agent().map_or(&[][..], |agent| &agent.pinned);
        let may_choose = turn.mode == ChatMode::Agent && by.permits("pack.use");
        if !may_choose && pinned.is_empty() && turn.pack.is_none() {
            return Ok(String::new());
        }
        let (mut parts, mut rows) = (Vec::new(), self.permitted_packs(by).await?);
        if let Some(name) = &turn.pack {
            let row = rows.remove(position_of(name, &rows)?);
            require_available(&self.judge_pack(&row, Some(by)).await?)?;
            parts.push(format!(
                "Do this work as the skill pack `{}` says.\n{}",
                row.name,
                self.briefing(&row, call).await?
            ));
        }
        rows.retain(|row| may_choose || pinned.contains(&row.name));
        let mut others = Vec::new();
        // The oldest first, so that a new pack changes only the prompt's end.
        for (row, pack) in rows.iter().zip(self.judge_packs(by.space, &rows, Some(by)).await?).rev() {
            match require_available(&pack) {
                Ok(()) if pinned.contains(&row.name) => {
                    self.store.note_use(row.space_id, row.id, self.engine.now());
                    parts.push(format!("Follow the skill pack `{}`.\n{}", row.name, self.briefing(row, call).await?))
                }
                Err(why) if pinned.contains(&row.name) => parts.push(format!("Note that {why}.")),
                Ok(()) if !pack.unlisted => others.push(pack),
                _ => {}
            }
        }
        parts.extend((!others.is_empty()).then(|| listing(&others)));
        Ok(parts.join("\n\n"))
    }

    pub(super) async fn permitted_packs(&self, by: &Principal) -> Result<Vec<PackRow>> {
        let mut rows = self.pack_rows(by.space).await?;
        rows.retain(|row| by.may_use_pack(&row.name));
        Ok(rows)
    }

    /// Its instructions, and what their author could not know of this place.
    pub(super) async fn briefing(&self, row: &PackRow, call: &Call) -> Result<String> {
        let version = self.pack_version(row, None).await?;
        let mut parts = vec![version.instructions.replace(BASE_DIR, "$PACK_DIR")];
        let mut paths = Vec::from_iter(files_of(&version)?.into_iter().map(|file| file.path));
        paths.retain(|path| path != MAIN_FILE);
        if call.principal().is_some_and(|by| by.permits("pack.run")) {
            let network = if call.processes().network { "" } else { ", and have no network" };
            parts.push(format!(
                "[Run this pack's scripts and commands, if it has any, with pack_run. They start in the user's files, \
                 find the pack's own in $PACK_DIR, have its variables set{network}.]"
            ));
        }
        if !paths.is_empty() {
            let more = if paths.len() > MOST_NAMED_FILES { ", and more" } else { "" };
            parts.push(format!("[Its files: {}{more}.]", paths[..paths.len().min(MOST_NAMED_FILES)].join(", ")));
        }
        Ok(parts.join("\n\n"))
    }
}

pub(super) fn require_available(Pack { check, .. }: &Pack) -> Result<()> {
    if check.available {
        return Ok(());
    }
    let (name, missing) = (&check.name, check.missing.join(", "));
    let message = if check.unmet.iter().all(|need| need.kind == NeedKind::Variable) {
        format!(
            "the pack `{name}` lacks {missing}. Fill that in on the Skill packs page, from a connection that may be used here"
        )
    } else {
        format!("the pack `{name}` lacks {missing}. The Skill packs page says how to mend that")
    };
    Err(Error::conflict("unavailable_pack", message))
}

/// The error names the packs that mention `name`, which is how a model finds those that its prompt had no room for.
pub(super) fn position_of(name: &str, rows: &[PackRow]) -> Result<usize> {
    rows.iter().position(|row| row.name == name).ok_or_else(|| {
        let (word, names) = (name.to_lowercase(), Vec::from_iter(rows.iter().map(|row| &*row.name)));
        let mentions = |row: &&PackRow| {
            let Manifest { name, description, .. } = serde_json::from_str(&row.manifest).unwrap_or_default();
            format!("{name} {description}").to_lowercase().contains(&word)
        };
        let mut found = Vec::from_iter(rows.iter().filter(mentions).take(MOST_FOUND).map(|row| &*row.name));
        found.extend(nearest(name, &names).filter(|_| found.is_empty()));
        let (name, found) = (excerpt(name), found.join(", "));
        let message = match &*found {
            "" => format!("there is no pack `{name}` that may be used here"),
            found => format!("there is no pack `{name}` that may be used here. The nearest are: {found}"),
        };
        Error::new(Kind::NotFound, "not_found", message)
    })
}

fn listing(packs: &[Pack]) -> String {
    let mut text = "Skill packs. When one fits the request, first read it with pack_use:".to_owned();
    let mut packs = packs.iter().map(|pack| &pack.check).peekable();
    while let Some(pack) = packs.next_if(|_| text.len() < ROOM[0]) {
        let mut summary = Vec::from_iter(pack.description.split_whitespace()).join(" ");
        if let Some((end, _)) = summary.char_indices().nth(LONGEST_SUMMARY) {
            summary.replace_range(end.., "…");
        }
        text += &format!("\n- {}: {summary}", pack.name);
    }
    while let Some(pack) = packs.next_if(|_| text.len() < ROOM[0] + ROOM[1]) {
        text += &format!("\n- {}", pack.name);
    }
    match packs.count() {
        0 => text,
        more => format!("{text}\nTo search {more} more, give pack_use a keyword as the pack."),
    }
}
