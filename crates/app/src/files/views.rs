use lingshu_core::Time;
use lingshu_gate::FileInfo;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Debug, Serialize, ToSchema)]
pub struct FileEntry {
    /// As steps name it, such as `reports/today.csv`.
    pub path: String,
    pub name: String,
    pub kind: FileKind,
    /// In bytes; null for a folder.
    #[schema(required)]
    pub size: Option<u64>,
    pub modified_at: Time,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    File,
    Folder,
}

impl From<FileInfo> for FileEntry {
    fn from(FileInfo { path, name, size, modified_at }: FileInfo) -> FileEntry {
        FileEntry {
            path,
            name,
            kind: if size.is_some() { FileKind::File } else { FileKind::Folder },
            size,
            modified_at,
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct FileList {
    pub items: Vec<FileEntry>,
    /// The `cursor` of the next page; null on the last.
    pub next: Option<String>,
    /// Only the first 20,000 files and folders were looked at.
    pub truncated: bool,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct FileFilter {
    /// The top folder unless named.
    pub folder: Option<String>,
    /// A part of the name, sought at every depth.
    pub q: Option<String>,
    /// Files at every depth, and no folders.
    pub recursive: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewFolder {
    pub path: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FileMove {
    pub from: String,
    /// The whole new path, with the name.
    pub to: String,
}
