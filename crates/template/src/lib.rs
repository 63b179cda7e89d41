//! Templates: a task or an agent with everything private taken out, what it may touch, and its file. No I/O.

mod checking;
mod file;
mod filling;
mod making;
mod merging;
mod outside;
mod places;
mod private;
mod right;
mod samples;
mod slot;
mod tags;
mod template;
mod touching;

pub use file::{FileFault, MOST_FILE_BYTES};
pub use filling::{Documents, fill};
pub use making::{Choices, Made, SlotNames};
pub use outside::{Outside, OutsideAuth, OutsideProtocol};
pub use private::{Private, StoredSecrets, Thing};
pub use right::{Right, RightKind};
pub use slot::{Bindings, OWN_AGENT, Removal, RemovalReason, Slot, SlotKind};
pub use template::{FORMAT, Template, TemplateKind};
