//! Other ways to prove who one is: LDAP, OpenID Connect and one-time codes.
