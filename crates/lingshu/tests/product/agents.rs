//! Agents' turns, against a scripted model.

mod approvals;
mod conversations;
mod crashes;
mod in_tasks;
mod rights;
mod tool_loop;
