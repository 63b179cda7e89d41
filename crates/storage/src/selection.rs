//! Which files a step means: one file, a whole folder, or those in a folder that pass a filter.

use globset::{GlobBuilder, GlobSet};
use lingshu_core::{Time, excerpt};
use lingshu_gate::Failure;

use crate::{Entry, Place, plain};

/// Globs divided by semicolons, in any case. One without a slash is matched against the name alone.
pub struct Pattern {
    globs: GlobSet,
    has_folders: bool,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Pattern, Failure> {
        let glob = |glob: &str| {
            let anywhere = if glob.contains('/') { "" } else { "**/" };
            GlobBuilder::new(&format!("{anywhere}{glob}")).case_insensitive(true).literal_separator(true).build()
        };
        let globs = text.split([';', '；']).map(str::trim).filter(|glob| !glob.is_empty()).map(glob);
        let globs = globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new);
        let unfit = |_| Failure::permanent(format!("`{}` is not a pattern such as *.csv", excerpt(text)));
        Ok(Pattern { globs: globs.map_err(unfit)?, has_folders: text.contains('/') })
    }
}

#[derive(Default)]
pub struct Filter {
    pub pattern: Option<Pattern>,
    pub recursive: bool,
    pub changed_after: Option<Time>,
    pub changed_before: Option<Time>,
    /// The path is known to name a folder, which in an object store may well be empty.
    pub expects_folder: bool,
}

impl Filter {
    pub fn is_empty(&self) -> bool {
        self.pattern.is_none() && self.changed_after.is_none() && self.changed_before.is_none()
    }

    fn is_deep(&self) -> bool {
        self.recursive || self.pattern.as_ref().is_some_and(|pattern| pattern.has_folders)
    }

    /// Of a path from the folder that is filtered.
    fn names(&self, path: &str) -> bool {
        (self.is_deep() || !path.contains('/')) && self.pattern.as_ref().is_none_or(|it| it.globs.is_match(path))
    }

    fn admits(&self, path: &str, file: &Entry) -> bool {
        self.names(path)
            && self.changed_after.is_none_or(|after| file.modified_at > after)
            && self.changed_before.is_none_or(|before| file.modified_at < before)
    }
}

pub struct Selection {
    /// The file or folder that was named.
    pub named: Entry,
    /// By path.
    pub files: Vec<Entry>,
    /// Of a folder that is taken whole, the deepest first and itself last.
    pub(crate) folders: Vec<Entry>,
}

impl Selection {
    pub async fn of(place: &Place<'_>, path: &str, filter: &Filter) -> Result<Selection, Failure> {
        let absent = || Failure::permanent(format!("there is no file or folder `{path}`"));
        let named = match place.stat(path).await? {
            None if filter.expects_folder && !place.has_folders() => Entry { path: plain(path)?, ..Entry::default() },
            named => named.ok_or_else(absent)?,
        };
        let found =
            if named.is_file() { vec![named.clone()] } else { place.list(&named.path, filter.is_deep()).await? };
        let mut selection = Selection { named, files: Vec::new(), folders: Vec::new() };
        let is_whole = filter.is_empty() && filter.recursive && !selection.named.is_file();
        selection.folders.extend(is_whole.then(|| selection.named.clone()).filter(|it| !it.path.is_empty()));
        for entry in found {
            if entry.is_file() && filter.admits(selection.relative(&entry), &entry) {
                selection.files.push(entry);
            } else if is_whole {
                selection.folders.push(entry);
            }
        }
        selection.files.sort_by(|one, other| one.path.cmp(&other.path));
        selection.folders.sort_by(|one, other| other.path.cmp(&one.path));
        Ok(selection)
    }

    /// A file's path from the folder that was named.
    pub fn relative<'a>(&self, file: &'a Entry) -> &'a str {
        let inside = file.path.strip_prefix(&self.named.path).filter(|_| !self.named.is_file());
        inside.map_or(file.name(), |inside| inside.trim_start_matches('/'))
    }

    /// Taking away a link's target is seldom what is meant.
    pub(crate) fn check_removable(&self, place: &Place<'_>) -> Result<(), Failure> {
        if self.named.is_linked && (self.named.is_file() || !self.folders.is_empty()) {
            let path = &self.named.path;
            return Err(Failure::permanent(format!("that is only a link to `{path}`; name that instead")));
        }
        place.check_writable()
    }

    /// One that is not empty, since something new has come into it, stays.
    pub(crate) async fn remove_folders(&self, place: &Place<'_>) {
        for folder in &self.folders {
            let _ = place.remove(folder).await;
        }
    }
}
