//! A real directory, OpenLDAP's `slapd`, with a certificate from an authority of its own.

use std::net::TcpListener;
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::{Child, Command};

use super::{PASSWORD, eventually};

pub const SERVICE_PASSWORD: &str = "the service's 密码";

/// It lets a name with an empty password bind, as Active Directory does, and has two of that one's attributes.
const CONFIGURATION: &str = "
include /etc/ldap/schema/core.schema
include /etc/ldap/schema/cosine.schema
include /etc/ldap/schema/inetorgperson.schema
attributetype (1.2.840.113556.1.4.221 NAME 'sAMAccountName' EQUALITY caseIgnoreMatch SYNTAX 1.3.6.1.4.1.1466.115.121.1.15)
attributetype (1.2.840.113556.1.4.2 NAME 'objectGUID' EQUALITY octetStringMatch SYNTAX 1.3.6.1.4.1.1466.115.121.1.40)
modulepath /usr/lib/ldap
moduleload back_mdb
moduleload memberof
allow bind_anon_dn
TLSCertificateFile server.pem
TLSCertificateKeyFile server.key
database mdb
dbnosync
suffix dc=corp
rootdn cn=root,dc=corp
rootpw root
directory .
overlay memberof
access to attrs=userPassword by anonymous auth
access to * by dn=cn=service,dc=corp read
";

const CERTIFICATES: &str = "
key='-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
openssl req -x509 $key -subj /CN=authority -keyout ca.key -out ca.pem &&
openssl req -x509 $key -subj /CN=directory -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key \
    -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";

pub struct Slapd {
    pub plain: String,
    pub secure: String,
    pub child: Child,
    folder: TempDir,
}

pub fn dn(uid: &str) -> String {
    format!("uid={uid},ou=people,dc=corp")
}

impl Slapd {
    pub async fn start() -> Slapd {
        let mut slapd = Slapd::launch().await;
        let is_up = async || {
            // Something else has taken one of its ports.
            if slapd.child.try_wait().unwrap().is_some() {
                slapd = Slapd::launch().await;
            }
            slapd.try_change("").await.ok()
        };
        eventually("slapd", is_up).await;
        let unit = |name: &str| format!("dn: ou={name},dc=corp\nobjectClass: organizationalUnit\n");
        let base = "dn: dc=corp\nobjectClass: domain\n".to_owned();
        let service = format!("dn: cn=service,dc=corp\nobjectClass: person\nsn: s\nuserPassword: {SERVICE_PASSWORD}\n");
        slapd.change(&[base, service, unit("people"), unit("groups"), unit("guests")].join("\n")).await;
        slapd
    }

    async fn launch() -> Slapd {
        let folder = tempfile::tempdir().unwrap();
        let made = Command::new("sh").args(["-c", CERTIFICATES]).current_dir(&folder).output().await.unwrap();
        assert!(made.status.success(), "{made:?}");
        std::fs::write(folder.path().join("slapd.conf"), CONFIGURATION).unwrap();
        let probes = ["ldap", "ldaps"].map(|scheme| (scheme, TcpListener::bind("127.0.0.1:0").unwrap()));
        let [plain, secure] = probes.map(|(scheme, probe)| format!("{scheme}://{}", probe.local_addr().unwrap()));
        let mut command = Command::new("/usr/sbin/slapd");
        command.args(["-d", "0", "-f", "slapd.conf", "-h", &format!("{plain} {secure}")]).current_dir(&folder);
        Slapd { child: command.stdin(Stdio::null()).kill_on_drop(true).spawn().unwrap(), plain, secure, folder }
    }

    async fn try_change(&self, ldif: &str) -> Result<(), String> {
        std::fs::write(self.folder.path().join("change.ldif"), ldif).unwrap();
        let mut command = Command::new("ldapmodify");
        command.args(["-a", "-x", "-H", &self.plain, "-D", "cn=root,dc=corp", "-w", "root", "-f", "change.ldif"]);
        let output = command.current_dir(&self.folder).output().await.unwrap();
        if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
    }

    pub async fn change(&self, ldif: &str) {
        self.try_change(ldif).await.unwrap();
    }

    /// `more` is further lines of the entry.
    pub async fn add_person(&self, uid: &str, more: &str) {
        let classes = "objectClass: inetOrgPerson\nobjectClass: extensibleObject";
        self.change(&format!("dn: {}\n{classes}\ncn: 工号 {uid}\nsn: s\nuserPassword: {PASSWORD}\n{more}", dn(uid)))
            .await;
    }

    pub async fn add_group(&self, name: &str, unit: &str, uids: &[&str]) {
        let members = String::from_iter(uids.iter().map(|uid| format!("member: {}\n", dn(uid))));
        let head = format!("dn: cn={name},ou={unit},dc=corp\nobjectClass: groupOfNames\nmember: cn=service,dc=corp");
        self.change(&format!("{head}\n{members}")).await;
    }

    pub async fn leave_group(&self, name: &str, uid: &str) {
        let group = format!("cn={name},ou=groups,dc=corp");
        self.change(&format!("dn: {group}\nchangetype: modify\ndelete: member\nmember: {}\n", dn(uid))).await;
    }

    pub async fn delete_person(&self, uid: &str) {
        self.change(&format!("dn: {}\nchangetype: delete\n", dn(uid))).await;
    }

    /// By StartTLS, with `changes` to the settings.
    pub fn source(&self, changes: Value) -> Value {
        let config = json!({
            "url": self.plain, "ca": std::fs::read_to_string(self.folder.path().join("ca.pem")).unwrap(),
            "bind_dn": "cn=service,dc=corp", "user_base": "ou=people,dc=corp", "group_base": "ou=groups,dc=corp",
        });
        json!({"config": super::with(config, changes), "secret": SERVICE_PASSWORD})
    }
}
