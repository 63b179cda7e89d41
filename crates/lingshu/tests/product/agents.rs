//! Agents' turns, against a scripted model.

mod among_tasks;
mod approvals;
mod conversations;
mod crashes;
mod in_tasks;
mod over_mcp;
mod over_openai;
mod rights;
mod tool_loop;
