//! A loopback HTTP server that plays scripted replies in turn, broken ones included.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;

pub enum Reply {
    /// Keeps the connection for the next request.
    Whole(Vec<u8>),
    /// Closes it after these bytes.
    Cut(Vec<u8>),
    /// Sends these bytes, then waits for the client to leave.
    Stall(Vec<u8>),
    Endless,
}

/// The start of a reply whose body lasts until the connection closes.
pub const OPEN: &str = "HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n";

pub fn reply(status: u16, header: &str, body: impl AsRef<[u8]>) -> Reply {
    let (body, end) = (body.as_ref(), if header.is_empty() { "" } else { "\r\n" });
    let head = format!("HTTP/1.1 {status} X\r\n{header}{end}content-length: {}\r\n\r\n", body.len());
    Reply::Whole([head.as_bytes(), body].concat())
}

pub fn redirect(status: u16, to: &str) -> Reply {
    reply(status, &format!("location: {to}"), "")
}

#[derive(Default)]
pub struct Mock {
    pub url: String,
    pub port: u16,
    pub stalled: Notify,
    pub left: Notify,
    replies: Mutex<VecDeque<Reply>>,
    requests: Mutex<Vec<String>>,
}

impl Mock {
    pub async fn start(replies: impl IntoIterator<Item = Reply>) -> Arc<Mock> {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let replies = Mutex::new(replies.into_iter().collect());
        let mock = Arc::new(Mock { url: format!("http://127.0.0.1:{port}"), port, replies, ..Mock::default() });
        let shared = mock.clone();
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(shared.clone().serve(BufReader::new(stream)));
            }
        });
        mock
    }

    /// Each as it was sent, head and body.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().clone()
    }

    pub fn body(&self, request: usize) -> Value {
        serde_json::from_str(self.requests()[request].split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    async fn serve(self: Arc<Mock>, mut stream: BufReader<TcpStream>) -> std::io::Result<()> {
        loop {
            let mut head = String::new();
            while !head.ends_with("\r\n\r\n") {
                if stream.read_line(&mut head).await? == 0 {
                    return Ok(());
                }
            }
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            let mut body = vec![0; length.unwrap_or(0)];
            stream.read_exact(&mut body).await?;
            self.requests.lock().push(head + &String::from_utf8_lossy(&body));
            let next = self.replies.lock().pop_front();
            match next.unwrap_or(Reply::Cut(Vec::new())) {
                Reply::Whole(bytes) => stream.write_all(&bytes).await?,
                Reply::Cut(bytes) => return stream.write_all(&bytes).await,
                Reply::Stall(bytes) => {
                    stream.write_all(&bytes).await?;
                    self.stalled.notify_one();
                    let _ = stream.read_u8().await;
                    self.left.notify_one();
                    return Ok(());
                }
                Reply::Endless => {
                    stream.write_all(OPEN.as_bytes()).await?;
                    loop {
                        stream.write_all(&[b'x'; 1 << 16]).await?;
                    }
                }
            }
        }
    }
}

/// A port that is ours and takes no connections, for as long as the socket is kept.
pub fn closed_port() -> (tokio::net::TcpSocket, u16) {
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let port = socket.local_addr().unwrap().port();
    (socket, port)
}
