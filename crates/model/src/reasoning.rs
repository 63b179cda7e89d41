//! A server without a reasoning parser leaves the model's thoughts in its text.

use crate::Reply;

pub fn separate(reply: &mut Reply) {
    let split = match reply.text.trim_start().strip_prefix("<think>") {
        Some(rest) => rest.split_once("</think>").or(Some((rest, ""))),
        // Some chat templates write the opening tag themselves, so that only the closing one is generated.
        None if reply.reasoning.is_empty() => {
            reply.text.split_once("</think>\n").filter(|(thoughts, _)| !thoughts.contains("<think>"))
        }
        None => None,
    };
    if let Some((thoughts, text)) = split {
        reply.reasoning += thoughts.trim();
        reply.text = text.trim_start().to_owned();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thoughts_leave_the_text_and_talk_of_tags_stays() {
        let cases = [
            ("\n<think>hm</think>\n\n答案", "hm", "答案"),
            ("hm\n</think>\n\nanswer", "hm", "answer"),
            ("<think>never ends", "never ends", ""),
            ("Use </think> to close it.", "", "Use </think> to close it."),
            ("Like <think>x</think>\nthis", "", "Like <think>x</think>\nthis"),
        ];
        for (said, reasoning, text) in cases {
            let mut reply = Reply { text: said.into(), ..Reply::default() };
            separate(&mut reply);
            assert_eq!((&*reply.reasoning, &*reply.text), (reasoning, text));
        }
    }
}
