//! Certificate authorities that an organisation runs itself.

use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

use crate::Error;

/// The certificates in PEM text: at least one, and each of them whole.
pub fn read_authorities(pem: &str) -> Result<Vec<CertificateDer<'static>>, Error> {
    // Pasted text is often indented.
    let pem = Vec::from_iter(pem.lines().map(str::trim)).join("\n");
    let usable = |der: CertificateDer<'static>| RootCertStore::empty().add(der.clone()).ok().map(|()| der);
    let all: Option<Vec<_>> = CertificateDer::pem_slice_iter(pem.as_bytes()).map(|der| usable(der.ok()?)).collect();
    all.filter(|all| !all.is_empty()).ok_or_else(|| Error::Invalid("this is not a certificate in PEM form".to_owned()))
}
