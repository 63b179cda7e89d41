//! The link to a real server, cut by a relay in between.

use std::sync::{Arc, Mutex};

use lingshu_core::Id;
use lingshu_store::{Access, Error, Health, Page, Store};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;

use crate::Database;
use crate::cases::{SPACE, insert, slot};

#[derive(Default)]
struct Relay {
    /// The next statement with this word in it reaches the server, but its answer does not come back.
    lose_answer_to: Mutex<Option<&'static str>>,
    cut: Notify,
}

impl Relay {
    async fn open(database: &Database) -> (Arc<Relay>, Store) {
        let (relay, listener) = (Arc::new(Relay::default()), TcpListener::bind("127.0.0.1:0").await.unwrap());
        let mut url = url::Url::parse(database.url.as_ref().unwrap()).unwrap();
        let server = url.socket_addrs(|| None).unwrap()[0];
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        // The relay must be able to read the statements.
        url.set_query(Some(if url.scheme() == "mysql" { "ssl-mode=disabled" } else { "sslmode=disable" }));
        let shared = relay.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(shared.clone().pass(client, TcpStream::connect(server).await.unwrap()));
            }
        });
        (relay, Store::open(database.folder.path(), Some(url.as_str()), Access::Server).await.unwrap())
    }

    async fn pass(self: Arc<Relay>, mut client: TcpStream, mut server: TcpStream) -> std::io::Result<()> {
        let (mut request, mut answer, mut is_doomed) = (vec![0; 1 << 16], vec![0; 1 << 16], false);
        let mut cut = std::pin::pin!(self.cut.notified());
        loop {
            tokio::select! {
                Ok(length @ 1..) = client.read(&mut request) => {
                    let sent = String::from_utf8_lossy(&request[..length]).to_uppercase();
                    is_doomed |= self.lose_answer_to.lock().unwrap().take_if(|word| sent.contains(*word)).is_some();
                    server.write_all(&request[..length]).await?;
                }
                length = server.read(&mut answer) => match length? {
                    length @ 1.. if !is_doomed => client.write_all(&answer[..length]).await?,
                    _ => return Ok(()),
                },
                () = &mut cut => return Ok(()),
            }
        }
    }
}

pub async fn a_write_is_applied_once_whichever_answer_is_lost(database: Database) {
    let (relay, store) = Relay::open(&database).await;
    // The insert comes first, since its text is sent only until it has been prepared.
    for (due, word) in (1..).zip(["INSERT", "COMMIT", "BEGIN", "COMMIT", "BEGIN"]) {
        *relay.lose_answer_to.lock().unwrap() = Some(word);
        assert_eq!(insert(&store, &[slot(due)]).await, Ok(()));
        assert_eq!(*relay.lose_answer_to.lock().unwrap(), None);
        assert_eq!(store.slots(SPACE, Id(5), Page::first(1)).await.unwrap().items, [slot(due)], "{word}");
    }
    assert_eq!(*store.health().borrow(), Health::Well);
}

pub async fn a_server_that_lost_its_lock_is_fenced_off(database: Database) {
    let (relay, old) = Relay::open(&database).await;
    relay.cut.notify_waiters();
    let new = database.store().await;
    assert_eq!(insert(&old, &[slot(1)]).await, Err(Error::Closed));
    assert_eq!(*old.health().borrow(), Health::Deposed);
    assert_eq!(insert(&new, &[slot(1)]).await, Ok(()));
}
