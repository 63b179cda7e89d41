//! In a team, what each person attaches to their messages lies apart from the files that all share.

use std::path::{Component, Path, PathBuf};

use super::Files;
use crate::{Barrier, Failure};

pub const ATTACHMENTS: &str = "attachments";

#[derive(Clone, Debug, Default)]
pub enum Attachments {
    /// A folder like any other.
    #[default]
    InRoot,
    /// In this root of one person's own.
    Apart(PathBuf),
    /// Nobody's are at hand.
    Closed,
}

pub fn is_attachment(path: &str) -> bool {
    let inside = super::without_dots(&Path::new("/").join(path));
    inside.components().nth(1) == Some(Component::Normal(ATTACHMENTS.as_ref()))
}

impl Files {
    pub fn with_attachments(self, attachments: Attachments) -> Files {
        Files { attachments, ..self }
    }

    pub(super) fn root_of(&self, path: &str) -> Result<&Path, Failure> {
        match &self.attachments {
            Attachments::Apart(own) if is_attachment(path) => Ok(own),
            Attachments::Closed if is_attachment(path) => Err(Failure::refused(
                Barrier::Gate,
                format!(
                    "in a team, `{ATTACHMENTS}` holds each person's own files, which no task may use. Choose another folder"
                ),
            )),
            _ => Ok(&self.root),
        }
    }
}
