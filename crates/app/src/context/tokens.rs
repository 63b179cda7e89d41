//! Measuring and cutting by the model crate's generous guess, since a server's tokenizer is not at hand.

use lingshu_model::{Message, Tool, likely_tokens};

/// What a chat template puts around each message and each call.
pub const FRAME: u64 = 5;
const TOOL_FRAME: u64 = 25;
const CUT: &str = " […]";

pub fn tokens(messages: &[Message]) -> u64 {
    let framed = |message: &Message| {
        let calls = message.calls.iter().map(|call| likely_tokens(&call.name) + FRAME);
        message.likely_tokens() + FRAME + calls.sum::<u64>()
    };
    messages.iter().map(framed).sum()
}

/// By its bytes, since a schema's marks come in runs that share a token.
pub fn tool_tokens(Tool { name, description, parameters }: &Tool) -> u64 {
    (name.len() + description.len() + parameters.to_string().len()) as u64 / 3 + TOOL_FRAME
}

/// Cuts off its end, and marks the place. True if it had to.
pub fn clip_to(text: &mut String, most: u64) -> bool {
    if likely_tokens(text) <= most {
        return false;
    }
    let room = most.saturating_sub(likely_tokens(CUT));
    loop {
        let size = likely_tokens(text);
        if size <= room {
            break;
        }
        text.truncate(text.floor_char_boundary((text.len() as u64 * room / size) as usize));
    }
    if !text.is_empty() {
        text.push_str(CUT);
    }
    true
}
