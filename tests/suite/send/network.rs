//! One direction of a network that loses and delays datagrams, by seed.

use std::time::Duration;

use fastrand::Rng;

pub struct Network {
    rng: Rng,
    /// Out of 100.
    loss: u32,
    longest_delay: Duration,
    on_the_way: Vec<(Duration, String)>,
}

impl Network {
    pub fn new(seed: u64, loss: u32, longest_delay: Duration) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            loss,
            longest_delay,
            on_the_way: Vec::new(),
        }
    }

    /// Takes datagrams in, and gives those that arrive by `now`. One in ten is late.
    pub fn carry(&mut self, datagrams: Vec<String>, now: Duration) -> Vec<String> {
        for datagram in datagrams {
            let lateness = if self.rng.u8(..10) == 0 {
                self.rng.f64()
            } else {
                0.0
            };
            if self.rng.u32(..100) >= self.loss {
                let due = now + self.longest_delay.mul_f64(lateness);
                self.on_the_way.push((due, datagram));
            }
        }
        let arrived = self.on_the_way.extract_if(.., |(due, _)| *due <= now);
        arrived.map(|(_, datagram)| datagram).collect()
    }
}
