//! Using other programs' tools, over standard input and output, streamable HTTP or the older SSE.

mod link;
mod outcome;
mod piped;
mod pool;
mod remote;
mod session;
mod streamable;

use lingshu_sandbox::Resident;
pub use outcome::{Content, Outcome};
pub use pool::{Lease, Sessions};
pub use remote::Remote;
pub use session::{Session, Tool};

/// A session is kept only while its server's endpoint stays equal.
#[derive(Clone, PartialEq)]
pub enum Endpoint {
    Http(Remote),
    Sse(Remote),
    Stdio(Resident),
}
