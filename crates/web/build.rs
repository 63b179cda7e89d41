//! Builds the web app inside `OUT_DIR`, so that the source tree stays clean and the pages are never stale.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use walkdir::WalkDir;

const NOT_SOURCES: [&str; 5] = ["node_modules", "dist", "e2e", "test-results", "playwright-report"];
const HOW_TO: &str = "The web app is built with Node.js 20.19 or later and npm, which must reach its registry. Install \
    them, or run `npm ci && npm run build` in web/ on another machine and set LINGSHU_WEB_DIST to the full path of the \
    dist folder that it makes";

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed=LINGSHU_WEB_DIST");
    let out = PathBuf::from(env::var_os("OUT_DIR").context("no OUT_DIR")?);
    let dist = match env::var_os("LINGSHU_WEB_DIST").filter(|folder| !folder.is_empty()) {
        Some(prebuilt) => watched(prebuilt.into()),
        None => build(Path::new("../../web"), &out.join("web"))?,
    };
    ensure!(dist.join("index.html").is_file(), "there is no index.html in {}. {HOW_TO}", dist.display());
    pack(&dist, &out.join("pages"))
}

fn watched(path: PathBuf) -> PathBuf {
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

/// Gives the folder of built files.
fn build(sources: &Path, work: &Path) -> Result<PathBuf> {
    clear(work, &["node_modules"])?;
    for source in entries(sources, &NOT_SOURCES)? {
        copy(&watched(source), sources, work)?;
    }
    // Written last, so that an installation that broke off is done again.
    let (lockfile, installed) = (fs::read(work.join("package-lock.json"))?, work.join("node_modules/.installed"));
    if fs::read(&installed).ok().as_ref() != Some(&lockfile) {
        npm(work, &["ci", "--ignore-scripts", "--omit=dev", "--no-audit", "--no-fund"])?;
        fs::write(installed, lockfile)?;
    }
    npm(work, &["run", "build"])?;
    Ok(work.join("dist"))
}

fn npm(folder: &Path, args: &[&str]) -> Result<()> {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    // Cargo would read instructions from standard output.
    let status = npm.args(args).current_dir(folder).env_remove("NODE_ENV").stdout(std::io::stderr()).status();
    let status = status.with_context(|| format!("npm cannot be started. {HOW_TO}"))?;
    ensure!(status.success(), "`npm {}` failed. {HOW_TO}", args.join(" "));
    Ok(())
}

/// Puts `NAME.gz` beside each file that gains by it.
fn pack(dist: &Path, pages: &Path) -> Result<()> {
    clear(pages, &[])?;
    for file in copy(dist, dist, pages)? {
        let (plain, mut encoder) = (fs::read(&file)?, GzEncoder::new(Vec::new(), Compression::best()));
        encoder.write_all(&plain)?;
        let compressed = encoder.finish()?;
        if compressed.len() * 10 < plain.len() * 9 {
            fs::write(file.with_added_extension("gz"), compressed)?;
        }
    }
    Ok(())
}

/// Copies a file or a folder that lies under `from` to the same place under `to`, and gives the new files.
fn copy(path: &Path, from: &Path, to: &Path) -> Result<Vec<PathBuf>> {
    let mut copies = Vec::new();
    for entry in WalkDir::new(path).follow_links(true) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else {
            fs::copy(entry.path(), &target)?;
            copies.push(target);
        }
    }
    Ok(copies)
}

fn clear(folder: &Path, except: &[&str]) -> Result<()> {
    fs::create_dir_all(folder)?;
    for path in entries(folder, except)? {
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }?;
    }
    Ok(())
}

fn entries(folder: &Path, except: &[&str]) -> Result<Vec<PathBuf>> {
    let all = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = all.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| !except.iter().any(|name| path.file_name() == Some(OsStr::new(name))));
    Ok(paths)
}
