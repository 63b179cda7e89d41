//! Certificate authorities that an organisation runs itself.

use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use tokio_rustls::TlsConnector;

use crate::Error;

/// The certificates in PEM text: at least one, and each of them whole.
pub fn read_authorities(pem: &str) -> Result<Vec<CertificateDer<'static>>, Error> {
    // Pasted text is often indented.
    let pem = Vec::from_iter(pem.lines().map(str::trim)).join("\n");
    let usable = |der: CertificateDer<'static>| RootCertStore::empty().add(der.clone()).ok().map(|()| der);
    let all: Option<Vec<_>> = CertificateDer::pem_slice_iter(pem.as_bytes()).map(|der| usable(der.ok()?)).collect();
    all.filter(|all| !all.is_empty()).ok_or_else(|| Error::Invalid("this is not a certificate in PEM form".to_owned()))
}

/// For other protocols than HTTP. It trusts the system's authorities and those in `pem`.
pub async fn tls_connector(pem: Option<&str>) -> Result<TlsConnector, Error> {
    let own = pem.map(read_authorities).transpose()?.unwrap_or_default();
    // Loading the system's certificates reads many files.
    let found = tokio::task::spawn_blocking(rustls_native_certs::load_native_certs).await;
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(found.into_iter().flat_map(|found| found.certs).chain(own));
    crate::install_tls();
    let provider = CryptoProvider::get_default().expect("it has just been installed").clone();
    let config = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.map_err(|error| Error::Invalid(error.to_string()))?;
    Ok(Arc::new(config.with_root_certificates(roots).with_no_client_auth()).into())
}
