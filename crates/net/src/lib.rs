//! The outbound policy, and the only way in which Lingshu opens a connection for a user.
//!
//! The policy judges the addresses that are really connected to, so a name cannot be pointed
//! elsewhere between the check and the connection. Nothing here follows a redirect, uses a proxy
//! or sends a request twice.

mod address;
mod allowlist;
mod authority;
mod error;
mod hosts;
mod outbound;
mod policy;
mod response;

pub use allowlist::Allowlist;
pub use authority::{read_authorities, tls_connector};
pub use error::Error;
pub use hosts::{Destination, HostPattern, Screen};
pub use outbound::{Outbound, install_tls};
pub use policy::Reach;
pub use reqwest::{Body, Method, Request, Response, StatusCode, Url, header, multipart};
pub use response::{read_body, read_start, retry_after};
pub use rustls::pki_types::ServerName;
