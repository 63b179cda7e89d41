//! The skills that use a model.

mod asker;
mod asking;
mod classify;
mod config;
mod extract;
mod generate;
mod summarise;
mod transcribe;

pub use asker::{Asker, Fault};
pub use asking::{fitting_json, images, usage};
pub use config::ModelConfig;
use lingshu_gate::Registry;

use crate::form::{Hints, Widget, label};

pub fn register(registry: &mut Registry) {
    registry.add(generate::Generate);
    registry.add(summarise::Summarise);
    registry.add(classify::Classify);
    registry.add(extract::Extract);
    registry.add(transcribe::Transcribe);
}

fn model_field() -> Hints {
    label("Model connection", "模型连接").help("不选则使用服务器的默认模型。").connection("model")
}

fn images_field() -> Hints {
    label("Images", "图片").help("需要能识别图片的模型。").widget(Widget::File).advanced()
}
