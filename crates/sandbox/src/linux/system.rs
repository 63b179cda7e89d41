//! The parts of the system that every program may read.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::job::View;

const PROGRAMS: [&str; 8] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/sys/devices/system/cpu"];

/// Never all of /etc: a server that runs as root owns its passwords and private keys too.
const SETTINGS: &str = "alternatives ca-certificates crypto-policies fonts gai.conf group host.conf hosts ld.so.cache \
    ld.so.conf ld.so.conf.d locale.alias localtime magic matplotlibrc mime.types nsswitch.conf os-release passwd \
    pki/ca-trust pki/tls/cert.pem pki/tls/certs pki/tls/openssl.cnf protocols resolv.conf services ssl/cert.pem \
    ssl/certs ssl/openssl.cnf terminfo timezone";
/// Their folders in /etc carry a version.
const LANGUAGES: [&str; 4] = ["python", "perl", "java", "ImageMagick"];

/// Where locally installed services keep their settings and data.
const PRIVATE: [&str; 2] = ["/usr/local/etc", "/usr/local/var"];

/// Each that exists, by its usual name and by its real one.
pub fn readable(view: &View) -> Vec<(PathBuf, PathBuf)> {
    let in_etc = std::fs::read_dir("/etc").into_iter().flatten().flatten();
    let languages =
        in_etc.filter(|entry| LANGUAGES.iter().any(|it| entry.file_name().to_string_lossy().starts_with(it)));
    let settings = SETTINGS.split(' ').map(|name| PathBuf::from("/etc").join(name));
    let all = PROGRAMS.map(PathBuf::from).into_iter().chain(settings).chain(languages.map(|entry| entry.path()));
    all.chain(view.programs.clone()).filter_map(|path| path.canonicalize().ok().map(|real| (path, real))).collect()
}

/// Not if it is a link to a place that is out of sight, such as a home folder.
pub fn can_start(program: &Path, added: &[PathBuf]) -> bool {
    let Ok(real) = program.canonicalize() else { return false };
    let mut places = PROGRAMS.iter().map(Path::new).chain(added.iter().map(PathBuf::as_path));
    places.any(|place| place.canonicalize().is_ok_and(|place| real.starts_with(place)))
        && real.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

/// What must stay out of sight within the readable places.
pub fn hidden(view: &View) -> Vec<PathBuf> {
    let private = PRIVATE.into_iter().filter_map(|path| PathBuf::from(path).canonicalize().ok());
    private.chain(view.hidden.clone()).collect()
}
