//! The players' library: from what a player hears to what he is told.
//!
//! ```
//! use coachlang_core::advisor::{Advisor, Situation, Vec2};
//!
//! let mut advisor = Advisor::new();
//! advisor.hear(
//!     "(hear 0 online_coach_left (define (definerule Wide direc
//!        ((playm play_on) (do our {7} (pos ((pt ball) + (pt 5 -10))))))))",
//! )?;
//! advisor.hear("(hear 12 online_coach_left (rule (on all)))\0")?;
//!
//! let situation = Situation {
//!     ball: Some(Vec2::new(-20.0, 10.0)),
//!     mode: Some("play_on".parse()?),
//!     ..Situation::default()
//! };
//! let order = &advisor.orders(7, &situation)?[0];
//! assert_eq!((&*order.rule, order.action), ("Wide", "pos"));
//! assert_eq!(order.at, Some(Vec2::new(-15.0, 0.0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod datagram;
mod error;
mod guard;
mod knowledge;
mod order;

pub use crate::analysis::{Owner, PlayMode, Players, Positions, Situation, Vec2};
pub use crate::language::Target;
pub use crate::lints::Row;
pub use crate::model::Team;
pub use error::Error;
pub use order::Order;

use crate::analysis::Script;
use crate::language::{Form, Sort};
use crate::lints;
use crate::program::{self, Doubt};
use datagram::Datagram;
use guard::guarded;
use knowledge::Knowledge;

/// Keeps what one team's coach has said, and answers what a player is told.
///
/// It forgets what can no longer matter, needs at most 64 KiB of its caller's stack in an optimised build, and turns any panic
/// of its own into an [`Error`].
#[derive(Default)]
pub struct Advisor {
    knowledge: Knowledge,
    /// Those of the last answer come first. All are kept for their buffers.
    orders: Vec<Order>,
}

/// What a datagram turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    /// CLang, which has taken effect.
    Advice,
    /// The text of a `freeform` message, which means what the team has agreed on.
    Freeform(String),
    /// Not from the online coach: the referee, a player, or what a player sees and senses.
    Other,
}

impl Advisor {
    /// One who has heard nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a datagram as a player receives it, such as
    /// `(hear 12 online_coach_left (rule (on all)))`. Advice lasts from the time that it states.
    /// A bare message, or one in `(say …)`, counts as heard at the time of the one before.
    ///
    /// # Errors
    ///
    /// If it cannot be read or kept. It then changes nothing.
    pub fn hear(&mut self, datagram: impl AsRef<[u8]>) -> Result<Heard, Error> {
        let text = String::from_utf8_lossy(datagram.as_ref());
        let Datagram::Coach { time, message } = Datagram::of(&text)? else {
            return Ok(Heard::Other);
        };
        let (knowledge, depth) = (&mut self.knowledge, datagram::depth(message));
        guarded(depth.max(knowledge.deepest_message()), || {
            let document = datagram::read(message)?;
            let root = datagram::root(&document).unwrapped();
            match root.form() {
                Some(Form::Unsupported) => Err(Error::Unsupported),
                Some(Form::Freeform) => {
                    let text = root.arg_of(Sort::Text).map_or("", |text| text.name());
                    Ok(Heard::Freeform(text.into()))
                }
                _ => (knowledge.learn(&document, time, depth)).map(|()| Heard::Advice),
            }
        })?
    }

    /// What our `player` is certainly told in a situation, in the order of the script. What depends
    /// on an unknown part of the situation is left out.
    ///
    /// # Errors
    ///
    /// If `player` is not from 1 to 11, or a coordinate is not finite.
    pub fn orders(&mut self, player: u8, situation: &Situation) -> Result<&[Order], Error> {
        self.answer(player, situation, is_binding)
    }

    /// What the coach expects a player of either team to do, which orders nothing: his `model`
    /// rules, his `info`, and all that he says of opponents.
    ///
    /// # Errors
    ///
    /// As for [`Advisor::orders`].
    pub fn descriptions(
        &mut self,
        team: Team,
        player: u8,
        situation: &Situation,
    ) -> Result<&[Order], Error> {
        self.answer(player, situation, |order| {
            order.team == team && !is_binding(order)
        })
    }

    fn answer(
        &mut self,
        player: u8,
        situation: &Situation,
        is_wanted: impl Fn(&program::Order) -> bool + Sync,
    ) -> Result<&[Order], Error> {
        if !(1..=11).contains(&player) {
            return Err(Error::NoSuchPlayer(player.into()));
        }
        let players = situation.players.iter().map(|(_, at)| at);
        if !players.chain(situation.ball).all(Vec2::is_finite) {
            return Err(Error::NotFinite);
        }
        let Self { knowledge, orders } = self;
        let depth = guarded(0, || knowledge.depth())?;
        let count = guarded(depth, || {
            knowledge.evaluate(situation, |evaluation| {
                let wanted = evaluation.orders().filter(|order| {
                    let is_located = order.doubt.is_none_or(Doubt::is_not_finite);
                    order.player == player && is_located && is_wanted(order)
                });
                let mut count = 0;
                for order in wanted {
                    if count == orders.len() {
                        orders.push(Order::default());
                    }
                    orders[count].set(&order, situation);
                    count += 1;
                }
                count
            })
        })?;
        Ok(&self.orders[..count])
    }
}

fn is_binding(order: &program::Order) -> bool {
    order.team == Team::Our && !order.is_model
}

impl Drop for Advisor {
    fn drop(&mut self) {
        // A point within a point is dropped by recursion.
        let depth = self.knowledge.deepest_message();
        let _ = guarded(depth, || self.knowledge = Knowledge::default());
    }
}

/// What `coachlang check` finds in a script that stands alone, under the default settings.
///
/// ```
/// use coachlang_core::advisor::{Target, check};
///
/// let found = check("(rule (on Press))", Target::V19)?;
/// assert_eq!((found[0].code, found[0].line, found[0].column), ("undefined-name", 1, 11));
/// # Ok::<(), coachlang_core::advisor::Error>(())
/// ```
///
/// # Errors
///
/// Only [`Error::Internal`].
pub fn check(text: &str, target: Target) -> Result<Vec<Row<'static>>, Error> {
    guarded(u32::MAX, || {
        let script = Script::of_text(text, target);
        let found = lints::check(&script, &lints::Options::default());
        let source = script.main().document.source();
        found
            .iter()
            .map(|found| Row::new("-", source, 0, found))
            .collect()
    })
}
