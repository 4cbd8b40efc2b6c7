//! The coach's socket.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::time::Duration;

use anyhow::{Context, Result};

/// How long to wait for a datagram before the coach is asked again.
const TICK: Duration = Duration::from_millis(20);
/// More than a socket holds, so that a flood cannot keep the coach from his turn.
const MOST_AT_ONCE: usize = 1024;

pub struct Link {
    socket: UdpSocket,
    /// The port for `init`, and then the one that answered it.
    server: SocketAddr,
    is_settled: bool,
    buffer: Vec<u8>,
}

impl Link {
    pub fn open(host: &str, port: u16) -> Result<Self> {
        let mut addresses = (host, port)
            .to_socket_addrs()
            .with_context(|| format!("cannot find the host `{host}`"))?;
        let server = addresses
            .find(SocketAddr::is_ipv4)
            .with_context(|| format!("`{host}` has no IPv4 address, which rcssserver needs"))?;
        let local = match server.ip().is_loopback() {
            true => Ipv4Addr::LOCALHOST,
            false => Ipv4Addr::UNSPECIFIED,
        };
        let socket = UdpSocket::bind((local, 0)).context("cannot open a socket")?;
        socket.set_read_timeout(Some(TICK))?;
        Ok(Self {
            socket,
            server,
            is_settled: false,
            buffer: vec![0; 1 << 16],
        })
    }

    pub fn server(&self) -> SocketAddr {
        self.server
    }

    pub fn send(&self, text: &str) -> Result<()> {
        let sent = self
            .socket
            .send_to(format!("{text}\0").as_bytes(), self.server);
        match sent {
            Err(error) if !self.is_settled => {
                Err(error).with_context(|| format!("cannot send to {}", self.server))
            }
            // In a match, a network that fails is a datagram that is lost.
            _ => Ok(()),
        }
    }

    /// Waits a moment, and gives all that has come from the server to `hear`. That returns whether
    /// the coach has been let in.
    pub fn receive(&mut self, mut hear: impl FnMut(&str) -> bool) -> Result<()> {
        for count in 0..MOST_AT_ONCE {
            let (length, from) = match self.socket.recv_from(&mut self.buffer) {
                Ok(received) => received,
                Err(error) if is_passing(error.kind()) => break,
                Err(error) => return Err(error).context("cannot hear the server"),
            };
            if count == 0 {
                self.socket.set_nonblocking(true)?;
            }
            if self.is_server(from) && hear(&String::from_utf8_lossy(&self.buffer[..length])) {
                (self.server, self.is_settled) = (from, true);
            }
        }
        Ok(self.socket.set_nonblocking(false)?)
    }

    fn is_server(&self, from: SocketAddr) -> bool {
        let (ip, known) = (from.ip(), self.server.ip());
        let is_local = known.is_loopback() || known.is_unspecified();
        match self.is_settled {
            true => from == self.server,
            false => ip == known || (is_local && ip.is_loopback()),
        }
    }
}

/// Windows reports a port where nobody listens as a reset.
fn is_passing(error: ErrorKind) -> bool {
    use ErrorKind::{ConnectionReset, Interrupted, TimedOut, WouldBlock};
    matches!(error, WouldBlock | TimedOut | Interrupted | ConnectionReset)
}
