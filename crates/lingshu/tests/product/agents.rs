//! Agents' turns, against a scripted model.

mod among_tasks;
mod approvals;
mod checker;
mod conversations;
mod crashes;
mod guard;
mod in_tasks;
mod management;
mod named_in_tasks;
mod over_mcp;
mod over_openai;
mod progress;
mod rights;
mod terminal;
mod tool_loop;
