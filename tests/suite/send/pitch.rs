//! A server with one team on it, whose cycles a test drives: the stand-in, or else rcssserver.

use std::collections::BTreeMap;
use std::mem::take;
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::TEAM;
use super::network::Network;
use super::stand_in::{Seat, Settings, StandIn, Versions, messages};
use crate::support::Folder;

/// Only a test that fails waits so long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub trait Pitch {
    /// The port for online coaches.
    fn port(&self) -> u16;
    /// The next player joins.
    fn join(&mut self, versions: Versions);
    fn call(&mut self, mode: &str);
    /// Each player reads once, and the server steps on as soon as the coach is done.
    fn cycle(&mut self);
    fn heard(&self, number: u8) -> Vec<String>;
}

/// Runs the body of a test. rcssserver listens on every interface, so for that the test is started
/// again in a network namespace of its own.
pub fn on_pitch<Body: FnOnce(&mut dyn Pitch)>(settings: Settings, body: Body) {
    const INSIDE: &str = "COACHLANG_TEST_NAMESPACE";
    let Some(program) = std::env::var_os("RCSSSERVER") else {
        return body(&mut Loopback::new(settings));
    };
    if std::env::var_os(INSIDE).is_some() {
        return body(&mut Real::new(Command::new(program), settings));
    }
    let path = std::any::type_name::<Body>().trim_end_matches("::{{closure}}");
    let output = Command::new("unshare")
        .args([
            "--net",
            "--map-root-user",
            "sh",
            "-c",
            "ip link set lo up && exec \"$@\"",
            "sh",
        ])
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", path.split_once("::").unwrap().1])
        .env(INSIDE, "1")
        .output()
        .unwrap();
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(out.contains(" 1 passed"), "{out}{err}");
}

pub struct Socket(pub UdpSocket);

impl Socket {
    pub fn new() -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_nonblocking(true).unwrap();
        Self(socket)
    }

    pub fn port(&self) -> u16 {
        self.0.local_addr().unwrap().port()
    }

    fn send(&self, text: &str, to: SocketAddr) {
        self.0.send_to(format!("{text}\0").as_bytes(), to).unwrap();
    }

    fn receive(&self) -> Option<(String, SocketAddr)> {
        let mut buffer = [0; 1 << 14];
        let (length, from) = self.0.recv_from(&mut buffer).ok()?;
        let text = str::from_utf8(&buffer[..length]).unwrap();
        Some((text.strip_suffix('\0').unwrap().into(), from))
    }
}

fn until(mut is_reached: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_reached() {
        assert!(start.elapsed() < PATIENCE, "the server is stalled");
        std::thread::sleep(Duration::from_micros(300));
    }
}

pub struct Loopback {
    server: StandIn,
    /// The port for `init`, and the one for the coach.
    door: Socket,
    line: Socket,
    coach: Option<SocketAddr>,
    players: u8,
    /// To the server, and from it.
    pub networks: [Network; 2],
    start: Instant,
}

impl Loopback {
    pub fn new(settings: Settings) -> Self {
        Self {
            server: StandIn::new(settings),
            door: Socket::new(),
            line: Socket::new(),
            coach: None,
            players: 0,
            networks: [(); 2].map(|()| Network::new(0, 0, Duration::ZERO)),
            start: Instant::now(),
        }
    }

    fn serve(&mut self) {
        while let Some((text, from)) = self.door.receive() {
            if self.coach == Some(from) && self.server.seat != Seat::Left {
                assert!(
                    text.starts_with("(init "),
                    "{text} came to the port for `init`"
                );
                self.server.receive(&text);
                continue;
            }
            match self.server.admit(&text) {
                Ok(()) => self.coach = Some(from),
                Err(answer) => self.door.send(answer, from),
            }
        }
        let ([up, down], now) = (&mut self.networks, self.start.elapsed());
        let said = std::iter::from_fn(|| self.line.receive()).map(|(text, _)| text);
        // Only the end of the process tells a server of a `bye` that is lost.
        let (last, rest): (Vec<_>, _) = said.partition(|text| text == "(bye)");
        for text in up.carry(rest, now).into_iter().chain(last) {
            self.server.receive(&text);
        }
        for text in down.carry(take(&mut self.server.outbox), now) {
            self.line.send(&text, self.coach.unwrap());
        }
    }
}

impl Pitch for Loopback {
    fn port(&self) -> u16 {
        self.door.port()
    }

    fn join(&mut self, versions: Versions) {
        self.players += 1;
        self.server.join(self.players, versions);
    }

    fn call(&mut self, mode: &str) {
        self.server.call(mode);
    }

    fn cycle(&mut self) {
        std::thread::sleep(Duration::from_millis(1));
        self.server.step();
        until(|| {
            self.serve();
            !self.server.is_awaited
        });
    }

    fn heard(&self, number: u8) -> Vec<String> {
        messages(self.server.heard.get(&number).map_or(&[], Vec::as_slice))
    }
}

/// A player or the trainer, with the port that the server gave him.
type Client = (Socket, SocketAddr);

struct Real {
    server: Child,
    trainer: Client,
    players: Vec<Client>,
    heard: BTreeMap<u8, Vec<String>>,
    _home: Folder,
}

impl Real {
    fn new(mut command: Command, settings: Settings) -> Self {
        let home = Folder::with(&[]);
        // With a trainer there is no referee, so the mode changes only when a test says so.
        let fixed = [
            "synch_mode=true",
            "coach=true",
            "game_logging=false",
            "text_logging=false",
        ];
        let chosen = settings
            .iter()
            .map(|(name, value)| format!("{name}={value}"));
        let all = fixed.map(String::from).into_iter().chain(chosen);
        let command = command.args(all.map(|setting| format!("server::{setting}")));
        let command = command
            .env("HOME", home.path(""))
            .current_dir(home.path(""));
        Self {
            server: command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
            trainer: Self::connect("(init (version 18))", 6001),
            players: Vec::new(),
            heard: BTreeMap::new(),
            _home: home,
        }
    }

    fn connect(init: &str, port: u16) -> Client {
        let (socket, mut answer, mut next_try) = (Socket::new(), None, Instant::now());
        until(|| {
            if Instant::now() >= next_try {
                socket.send(init, ([127, 0, 0, 1], port).into());
                next_try += Duration::from_secs(1);
            }
            answer = socket.receive();
            answer.is_some()
        });
        (socket, answer.unwrap().1)
    }

    /// The server reads only once the players are done, so cycles go by.
    fn ask(&mut self, client: impl Fn(&Self) -> &Client, command: &str) {
        client(self).0.send(command, client(self).1);
        self.cycle();
        self.cycle();
    }
}

impl Pitch for Real {
    fn port(&self) -> u16 {
        6002
    }

    fn join(&mut self, versions: Versions) {
        self.players
            .push(Self::connect(&format!("(init {TEAM} (version 18))"), 6000));
        let declaration =
            versions.map(|(least, greatest)| format!("(clang (ver {least} {greatest}))"));
        self.ask(
            |real| real.players.last().unwrap(),
            &declaration.unwrap_or("(turn 0)".into()),
        );
    }

    fn call(&mut self, mode: &str) {
        self.ask(|real| &real.trainer, &format!("(change_mode {mode})"));
    }

    fn cycle(&mut self) {
        for (socket, server) in &self.players {
            socket.send("(done)", *server);
        }
        for (number, (socket, _)) in (1..).zip(&self.players) {
            until(|| {
                let mut thinks = false;
                while let Some((text, _)) = socket.receive() {
                    thinks |= text == "(think)";
                    if text.contains(" online_coach_left ") {
                        self.heard.entry(number).or_default().push(text);
                    }
                }
                thinks
            });
        }
        std::thread::sleep(Duration::from_millis(1));
    }

    fn heard(&self, number: u8) -> Vec<String> {
        messages(self.heard.get(&number).map_or(&[], Vec::as_slice))
    }
}

impl Drop for Real {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
