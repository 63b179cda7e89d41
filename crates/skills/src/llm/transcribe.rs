//! `audio.transcribe`.

use lingshu_core::Effect;
use lingshu_gate::off_thread;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use lingshu_model::{Provider, Recording};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::asker::{Asker, failure};
use crate::form::{Widget, label};

const SIZE_LIMIT: usize = 100 << 20;

pub struct Transcribe;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// Such as an MP3, M4A or WAV file.
    #[schemars(transform = label("Recording", "录音文件").help("如 MP3、M4A 或 WAV 文件。").widget(Widget::File))]
    path: String,
    /// An OpenAI-compatible server with a speech model, such as Whisper.
    #[schemars(transform = label("Model connection", "模型连接").help("提供语音模型（如 Whisper）的 OpenAI 兼容服务。").connection("model"))]
    connection: String,
    /// A code such as zh or en. It is detected if left out.
    #[schemars(transform = label("Language", "语言").help("语言代码，如 zh 或 en。不填则自动识别。").example("zh"))]
    language: Option<String>,
    /// Names and terms that are likely to be heard.
    #[schemars(transform = label("Words to expect", "专有名词").help("录音中可能出现的人名和术语。").advanced())]
    prompt: Option<String>,
    /// Another model on the same server.
    #[schemars(transform = label("Model name", "模型名称").help("改用同一服务上的另一个模型。").advanced())]
    model: Option<String>,
}

impl Skill for Transcribe {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "audio.transcribe",
        group: Group::Ai,
        title: Label { en: "Transcribe speech", zh: "语音转文字" },
        description: Label { en: "Turns a recording into text.", zh: "把录音转成文字。" },
        effect: Effect::Read,
        outputs: &[["text", "Text", "文字"]],
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let Args { path, connection, language, prompt, model } = args;
        let asker = Asker::new(call, Some(&connection), model).await?;
        if asker.model.provider == Provider::Ollama {
            return Err(Failure::permanent("transcription needs a connection to an OpenAI-compatible server"));
        }
        let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase();
        let files = call.files();
        let bytes = off_thread(move || files.read(&path, SIZE_LIMIT)).await?;
        let _admitted = asker.admit(0).await?;
        let text = asker.model.transcribe(asker.outbound, Recording { bytes, ending, language, hint: prompt }).await;
        Ok(Answer::Done(json!({"text": text.map_err(failure)?})))
    }
}
