//! One-time codes (RFC 6238) as every authenticator app makes them: six digits, SHA-1, 30 seconds.

use totp_rs::{Builder, Secret, Totp};

pub struct Authenticator(Totp);

impl Authenticator {
    pub fn new(secret: [u8; 20], account: &str) -> Authenticator {
        let builder = Builder::new().with_secret(secret.to_vec()).with_issuer(Some("Lingshu"));
        Authenticator(builder.with_account_name(account).build_noncompliant())
    }

    pub fn from_secret(base32: &str) -> Option<Authenticator> {
        let secret = Secret::try_from_base32(base32).ok()?;
        Builder::new().with_secret(secret).build().ok().map(Authenticator)
    }

    /// In Base32, for typing into an app.
    pub fn secret(&self) -> String {
        self.0.secret().to_base32()
    }

    /// For a QR code.
    pub fn uri(&self) -> Option<String> {
        self.0.to_url().ok()
    }

    /// The number of the period whose code this is: that of `unix_seconds`, or a neighbour.
    pub fn period_of(&self, code: &str, unix_seconds: i64) -> Option<i64> {
        self.0.check(code, unix_seconds.try_into().ok()?)?.try_into().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_codes_of_rfc_6238_hold_for_their_period_and_its_neighbours() {
        let secret = Authenticator::new(*b"12345678901234567890", "li").secret();
        let authenticator = Authenticator::from_secret(&secret).unwrap();
        let periods = [-60, -30, 0, 30, 60].map(|off| authenticator.period_of("081804", 1_111_111_109 + off));
        assert_eq!(periods, [None, Some(37_037_036), Some(37_037_036), Some(37_037_036), None]);
        assert_eq!(authenticator.period_of("", 59), None);
    }
}
