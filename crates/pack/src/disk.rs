//! A pack as a folder.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::pack::{check_size, is_litter};
use crate::{Files, MAIN_FILE, MOST_BYTES, Pack, Result, is_script};

impl Pack {
    /// A folder, a zip, or a `SKILL.md` by itself.
    pub fn open(path: &Path) -> Result<Pack> {
        let real = path.canonicalize().map_err(|error| error.to_string())?;
        let name_of = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        let name = name_of(&real).unwrap_or_default();
        if real.is_dir() {
            let mut files = Files::new();
            gather(&real, "", &mut files, &mut 0).map_err(|error| error.to_string())?;
            return Pack::new(files, Some(&name));
        }
        let bytes = read(&real).map_err(|error| error.to_string())?;
        check_size(1, bytes.len())?;
        if name.eq_ignore_ascii_case(MAIN_FILE) {
            return Pack::new(Files::from([(name, bytes)]), real.parent().and_then(name_of).as_deref());
        }
        Pack::from_file(bytes, &name)
    }

    /// Into an empty folder, ready to run.
    pub fn write_to(&self, folder: &Path) -> io::Result<()> {
        for (path, bytes) in self.files() {
            let place = folder.join(path);
            fs::create_dir_all(place.parent().unwrap_or(folder))?;
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
            let mut file = options.write(true).create_new(true).open(place)?;
            match str::from_utf8(bytes) {
                // As Windows saves a script, no shell can read it.
                Ok(text) if is_script(path, bytes) => {
                    file.write_all(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").as_bytes())?
                }
                _ => file.write_all(bytes)?,
            }
        }
        Ok(())
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

fn gather(folder: &Path, prefix: &str, files: &mut Files, total: &mut usize) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, kind) = (entry.file_name().to_string_lossy().into_owned(), entry.file_type()?);
        let path = format!("{prefix}{name}");
        if is_litter(&name) {
            continue;
        } else if kind.is_dir() {
            gather(&entry.path(), &format!("{path}/"), files, total)?;
        } else if kind.is_file() {
            *total += files.entry(path).or_insert(read(&entry.path())?).len();
            check_size(files.len(), *total).map_err(io::Error::other)?;
        } else {
            return Err(io::Error::other(format!("`{path}` is a link, and a pack holds only files")));
        }
    }
    Ok(())
}
