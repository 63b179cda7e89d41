//! Connections of kind `folder`: a folder of the server's own machine.

use std::path::PathBuf;

use lingshu_core::{Field, Problem};
use lingshu_gate::{Call, Connection, Failure, Label, off_thread};
use lingshu_storage::Local;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::connection::{About, Config};
use crate::form::label;
use crate::{Finding, Verdict};

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-no-secret" = true))]
pub struct FolderConfig {
    /// On the machine that runs Lingshu. A network share must be mounted there.
    #[schemars(with = "String")]
    #[schemars(transform = label("Folder", "文件夹路径").help("灵枢所在服务器上的路径。网络共享需先挂载到这台服务器。")
        .example("/srv/reports"))]
    path: PathBuf,
    #[serde(default)]
    #[schemars(transform = label("Read only", "只读"))]
    pub read_only: bool,
}

impl Config for FolderConfig {
    const KIND: &str = "folder";
    const IS_GRANTED: bool = true;
    const ABOUT: About = About {
        title: Label { en: "Server folder", zh: "服务器文件夹" },
        description: Label {
            en: "A folder or a mounted share on this server, granted by an admin.",
            zh: "本服务器上的文件夹或已挂载的共享目录，由管理员授权。",
        },
        secret: Label { en: "Password", zh: "密码" },
        secret_help: Label { en: "A folder needs none.", zh: "文件夹无需密码。" },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        *secret = None;
        if !self.path.is_absolute() {
            let (message, remedy) = ("this is not a full path", "Give it from the top, like /srv/reports.");
            return Err(Field::new("config.path").problem("bad_path", message, remedy));
        }
        Ok(())
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        let (files, root) = (call.files(), FolderConfig::of(connection)?.path);
        off_thread(move || files.granted(&root)?.scan("", false, 1)).await?;
        Ok(Verdict::Connected.because("the folder can be read"))
    }
}

impl FolderConfig {
    pub(super) async fn open(&self, call: &Call) -> Result<Local, Failure> {
        let (files, root) = (call.files(), self.path.clone());
        off_thread(move || files.granted(&root).map(Local::new)).await
    }
}
