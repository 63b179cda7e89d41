use std::net::SocketAddr;
use std::sync::Arc;

use ldap3::{Ldap, LdapConnAsync, LdapConnSettings, LdapError, Scope, SearchEntry, SearchOptions, StdStream};
use rustls::crypto::CryptoProvider;
use rustls::{ClientConfig, RootCertStore};
use tokio::net::TcpStream;

use super::LdapConfig;
use crate::{Error, Person, Result, filled, in_time, outbound};

const SIZE_LIMIT_EXCEEDED: u32 = 4;
const NO_SUCH_OBJECT: u32 = 32;
const INVALID_CREDENTIALS: u32 = 49;
/// Directories also answer so for a locked or inactive account: constraint violation, no rights, unwilling.
const REFUSALS: [u32; 4] = [INVALID_CREDENTIALS, 19, 50, 53];
const MOST_GROUPS: i32 = 5000;
/// Twice as many hexadecimal digits must fit an indexed column.
const MOST_ID_BYTES: usize = 120;

pub struct Entry {
    pub dn: String,
    pub person: Person,
}

/// A connection, bound as the service account.
pub struct Session<'a> {
    config: &'a LdapConfig,
    ldap: Ldap,
}

impl From<LdapError> for Error {
    fn from(error: LdapError) -> Error {
        let cause = error.to_string();
        Error(if cause.contains("UnknownIssuer") {
            "the directory's certificate comes from an issuer that is not trusted; add the issuer's certificate".into()
        } else {
            format!("the exchange with the directory failed: {cause}")
        })
    }
}

async fn connect(config: &LdapConfig) -> Result<Ldap> {
    let url = config.address().ok_or_else(|| Error("write the address like ldaps://dc.example.com".to_owned()))?;
    let port = url.port().unwrap_or(if url.scheme() == "ldaps" { 636 } else { 389 });
    let addresses = outbound().addresses(url.host_str().unwrap_or_default(), port).await?;
    let addresses = Vec::from_iter(addresses.into_iter().map(|address| SocketAddr::new(address, port)));
    let stream = TcpStream::connect(&addresses[..]).await.and_then(TcpStream::into_std);
    let server = &config.url;
    let stream = stream.map_err(|cause| Error(format!("could not connect to {server}: {cause}")))?;

    lingshu_net::install_tls();
    let mut settings = LdapConnSettings::new().set_starttls(config.start_tls).set_std_stream(StdStream::Tcp(stream));
    if let Some(pem) = filled(&config.ca) {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(lingshu_net::read_authorities(pem)?);
        let provider = CryptoProvider::get_default().expect("it has just been installed").clone();
        let tls = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let tls = tls.map_err(LdapError::from)?.with_root_certificates(roots).with_no_client_auth();
        settings = settings.set_config(Arc::new(tls));
    }
    let (connection, ldap) = match LdapConnAsync::from_url_with_settings(settings, &url).await {
        Err(LdapError::LdapResult { .. }) => return Err(Error("the directory does not offer StartTLS".to_owned())),
        opened => opened?,
    };
    // It ends when `ldap` is dropped.
    tokio::spawn(connection.drive());
    Ok(ldap)
}

/// A server may spell an attribute's name in its own case.
fn values<'a, T>(attributes: impl IntoIterator<Item = (&'a String, &'a Vec<T>)>, name: &str) -> &'a [T] {
    attributes.into_iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map_or(&[], |(_, values)| values.as_slice())
}

impl<'a> Session<'a> {
    pub async fn open(config: &'a LdapConfig, password: Option<&str>) -> Result<Session<'a>> {
        let mut session = Session { config, ldap: in_time(&config.url, connect(config)).await? };
        if let Some(dn) = filled(&config.bind_dn)
            && !session.bind(dn, password.unwrap_or_default()).await?
        {
            return Err(Error("the directory refused the service account's name or password".to_owned()));
        }
        Ok(session)
    }

    /// An empty password would make an anonymous bind, which succeeds.
    async fn bind(&mut self, dn: &str, password: &str) -> Result<bool> {
        if password.is_empty() {
            return Ok(false);
        }
        let answer = in_time(&self.config.url, async { Ok(self.ldap.simple_bind(dn, password).await?) }).await?;
        if REFUSALS.contains(&answer.rc) {
            return Ok(false);
        }
        answer.success()?;
        Ok(true)
    }

    pub async fn is_password_of(mut self, entry: &Entry, password: &str) -> Result<bool> {
        self.bind(&entry.dn, password).await
    }

    pub async fn find(&mut self, username: &str) -> Result<Option<Entry>> {
        self.entry(&self.config.named(username)).await
    }

    pub async fn find_by_id(&mut self, id: &str) -> Result<Option<Entry>> {
        self.entry(&self.config.identified(id)).await
    }

    /// Whether the service account can see the bases.
    pub async fn check_bases(&mut self) -> Result<()> {
        let config = self.config;
        for base in [&config.user_base, &config.group_base].into_iter().filter_map(|base| filled(base)) {
            self.search(base, Scope::Base, "(objectClass=*)", &["1.1"], 1).await?;
        }
        Ok(())
    }

    /// All that match or an error, since part of a list of groups would take rights away.
    async fn search(
        &mut self,
        base: &str,
        scope: Scope,
        filter: &str,
        attributes: &[&str],
        most: i32,
    ) -> Result<Vec<SearchEntry>> {
        let ldap = self.ldap.with_search_options(SearchOptions::new().sizelimit(most));
        let attributes = Vec::from_iter(attributes.iter().map(|name| name.to_string()));
        let answer =
            in_time(&self.config.url, async { Ok(ldap.search(base, scope, filter, attributes).await?) }).await?;
        match answer.1.rc {
            NO_SUCH_OBJECT => {
                Err(Error(format!("the directory has no `{base}`, or the service account cannot see it")))
            }
            SIZE_LIMIT_EXCEEDED => Err(Error(format!("too many entries match `{filter}`"))),
            _ => Ok(answer.success()?.0.into_iter().map(SearchEntry::construct).collect()),
        }
    }

    async fn entry(&mut self, filter: &str) -> Result<Option<Entry>> {
        let config = self.config;
        let named = [&config.id_attribute, &config.username_attribute, &config.name_attribute];
        let wanted = Vec::from_iter(named.into_iter().filter_map(|name| filled(name)).chain(["title", "memberOf"]));
        let found = self.search(config.user_base.trim(), Scope::Subtree, filter, &wanted, 1).await?;
        let Some(SearchEntry { dn, attrs, bin_attrs }) = found.into_iter().next() else { return Ok(None) };

        let text = |name: &str| values(&attrs, name).first().cloned();
        let lacks = |name: &str| Error(format!("the entry `{dn}` has no `{name}` that the service account can read"));
        // Active Directory's ids are bytes, which may happen to be valid text.
        let id = text(&config.id_attribute).map(String::into_bytes);
        let id = id.or_else(|| values(&bin_attrs, &config.id_attribute).first().cloned());
        let id = id.filter(|id| (1..=MOST_ID_BYTES).contains(&id.len())).ok_or_else(|| lacks(&config.id_attribute))?;
        let username = text(&config.username_attribute).ok_or_else(|| lacks(&config.username_attribute))?;

        let mut groups = values(&attrs, "memberOf").to_vec();
        if filled(&config.group_filter).is_some() {
            let (base, filter) = (config.group_base.trim(), config.groups_of(&dn, &username));
            let found = self.search(base, Scope::Subtree, &filter, &["1.1"], MOST_GROUPS).await?;
            groups = found.into_iter().map(|group| group.dn).collect();
        }
        let person = Person {
            id: id.iter().map(|byte| format!("{byte:02x}")).collect(),
            username,
            name: text(config.name_attribute.trim()),
            job_title: text("title"),
            groups: groups.iter().flat_map(|group| config.names_of_group(group)).collect(),
        };
        Ok(Some(Entry { dn, person }))
    }
}
