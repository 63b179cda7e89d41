//! Templates: a task or an agent with everything private taken out, what it may touch, and its file. No I/O.

mod outside;
mod right;
mod slot;
mod template;

pub use outside::{Outside, OutsideAuth, OutsideProtocol};
pub use right::{Right, RightKind};
pub use slot::{Bindings, Removal, RemovalReason, Slot, SlotKind};
pub use template::{FORMAT, Template, TemplateKind};
