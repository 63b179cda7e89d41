use std::error::Error as _;
use std::iter::successors;

/// Why a request failed, told apart by what the other side may have seen of it. The messages never
/// hold a URL's path or query, where tokens are often found.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error(
        "{host} is {kind} address, which the outbound policy does not allow. An admin can allow it with the \
         setting `outbound_allow` or LINGSHU_OUTBOUND_ALLOW"
    )]
    Refused { host: String, kind: &'static str },
    /// Nothing at all may be reached, for this reason.
    #[error("{0}")]
    Closed(&'static str),
    /// By a [`crate::Screen`].
    #[error("{0}")]
    Screened(String),
    /// The request cannot be sent as it is.
    #[error("{0}")]
    Invalid(String),
    /// Nothing was sent.
    #[error("{0}")]
    Unreachable(String),
    /// The request may have arrived.
    #[error("{0}")]
    Dropped(String),
    #[error("the response is larger than the response size limit of {} MiB", limit >> 20)]
    TooLarge { limit: usize },
}

impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Error {
        let causes = || successors(error.source(), |&cause| cause.source());
        if let Some(ours) = causes().find_map(|cause| cause.downcast_ref::<Error>()) {
            return ours.clone();
        }
        let cause = causes().last().map_or_else(|| "no reason was given".to_owned(), ToString::to_string);
        let server = error.url().map_or_else(|| "the server".to_owned(), |url| url.origin().ascii_serialization());
        if error.is_builder() {
            Error::Invalid(format!("could not make the request: {cause}"))
        } else if cause.contains("UnknownIssuer") {
            Error::Unreachable(format!(
                "the certificate of {server} comes from an issuer that is not trusted. Add the issuer's certificate to the system, or to the connection if it takes one"
            ))
        } else if error.is_connect() {
            Error::Unreachable(format!("could not connect to {server}: {cause}"))
        } else {
            Error::Dropped(format!("the connection to {server} broke before the answer was complete: {cause}"))
        }
    }
}
