//! Texts as vectors.

use lingshu_net::{Outbound, read_body};
use serde_json::{Value, json};

use crate::wire::{garbled, piece, post};
use crate::{Error, Model, Provider, ollama, openai};

const ANSWER_LIMIT: usize = 32 << 20;
const PATH: &str = "/embeddings";
/// In characters. No more is sent, and a text that is refused is halved until it has no more than the second.
const LONGEST_TEXT: usize = 8000;
const SHORT_TEXT: usize = 32;

impl Model {
    /// How many texts it takes in one request.
    pub fn largest_batch(&self) -> usize {
        if self.provider == Provider::DashScope { 10 } else { 64 }
    }

    /// One vector for each text, all of one length and of finite numbers. Of a lone text that is too long for the
    /// model, the start is embedded.
    pub async fn embed(&self, outbound: &Outbound, texts: &[&str]) -> Result<Vec<Vec<f32>>, Error> {
        let mut length = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0).min(LONGEST_TEXT);
        loop {
            let input = Vec::from_iter(texts.iter().map(|text| String::from_iter(text.chars().take(length))));
            match self.ask_for_vectors(outbound, input).await {
                Err(error) if error.may_be_the_input() && texts.len() == 1 && length > SHORT_TEXT => length /= 2,
                outcome => return outcome,
            }
        }
    }

    /// Ollama embeds with a chat model too, and the vectors are of no use.
    pub async fn check_embeds(&self, outbound: &Outbound) -> Result<(), Error> {
        if self.provider == Provider::Ollama
            && let Some(all) = ollama::show(self, outbound).await?["capabilities"].as_array()
            && !all.contains(&json!("embedding"))
        {
            return Err(Error::NoEmbedder(self.name.clone()));
        }
        Ok(())
    }

    async fn ask_for_vectors(&self, outbound: &Outbound, input: Vec<String>) -> Result<Vec<Vec<f32>>, Error> {
        let (count, mut body) = (input.len(), json!({"model": self.name, "input": input}));
        let path = if self.provider == Provider::Ollama {
            ollama::path(self, "embed")
        } else {
            body["encoding_format"] = "float".into();
            openai::path(self, "").trim_end_matches(PATH).to_owned() + PATH
        };
        let bytes = read_body(&mut post(self, outbound, &path, &body).await?, ANSWER_LIMIT).await?;
        let answer = piece(&bytes)?;
        let lists: Vec<&Value> = match (answer["embeddings"].as_array(), answer["data"].as_array()) {
            (Some(lists), _) => lists.iter().collect(),
            (_, Some(items)) => {
                let mut items = Vec::from_iter(items);
                items.sort_by_key(|item| item["index"].as_u64());
                items.into_iter().map(|item| &item["embedding"]).collect()
            }
            _ => return Err(garbled(&bytes)),
        };
        let vectors: Vec<Vec<f32>> = lists.into_iter().map(vector).collect::<Option<_>>().ok_or(Error::BadVectors)?;
        let is_whole = vectors.len() == count && vectors.iter().all(|vector| vector.len() == vectors[0].len());
        if is_whole { Ok(vectors) } else { Err(Error::BadVectors) }
    }
}

/// Servers write NaN as null.
fn vector(list: &Value) -> Option<Vec<f32>> {
    let number = |number: &Value| number.as_f64().map(|number| number as f32).filter(|number| number.is_finite());
    let numbers: Vec<f32> = list.as_array()?.iter().map(number).collect::<Option<_>>()?;
    numbers.iter().any(|number| *number != 0.0).then_some(numbers)
}
