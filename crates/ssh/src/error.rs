use lingshu_gate::Failure;

/// Why no login or no channel was had. In every case nothing has run on the host.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "the host's key is not confirmed yet, so no credentials were sent. Its fingerprint is {0}. If that is right, \
         test the connection and trust it, or give it as `host_key`"
    )]
    UnknownHostKey(String),
    #[error(
        "the host's key has changed to {0}, so no credentials were sent: this may be another machine. If the host's \
         admin confirms the change, edit the connection, test it and trust the new key, or give it as `host_key`"
    )]
    ChangedHostKey(String),
    #[error("the host refused the login. Check the user name, and the password or key")]
    BadLogin,
    #[error("the host asks for more than a password or a key, such as a one-time code or a new password")]
    NeedsMore,
    #[error("the private key is locked, and the passphrase is wrong or missing")]
    BadPassphrase,
    #[error(
        "the private key cannot be read. Paste the whole of an OpenSSH or PEM private key; `ssh-keygen -p` or \
         PuTTYgen converts other kinds"
    )]
    BadKey,
    #[error("the host does not allow this kind of session for this account")]
    NotAllowed,
    #[error("the host did not answer within the connect limit of {0} s")]
    Late(u64),
    #[error("the SSH connection failed: {0}")]
    Broken(String),
    #[error(transparent)]
    Outbound(#[from] lingshu_net::Error),
}

impl From<russh::Error> for Error {
    fn from(error: russh::Error) -> Error {
        Error::Broken(error.to_string())
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::Broken(error.to_string())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Outbound(error) => error.into(),
            Error::Late(_) | Error::Broken(_) => Failure::not_applied(error),
            _ => Failure::permanent(error),
        }
    }
}
