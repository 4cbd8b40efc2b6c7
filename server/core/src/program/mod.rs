//! What a script means, lowered once and owned.
//!
//! Each message that the players hear is lowered into `Code`. A `Plan` resolves its names, and an
//! `Evaluator` runs that in a situation. `docs/meaning.md` says what the answers mean.
//!
//! ```
//! use coachlang_core::analysis::{Script, Situation};
//! use coachlang_core::language::Target;
//! use coachlang_core::program::Program;
//!
//! let text = "(define (definerule Finish direc ((bowner our {X}) (do our {X} (shoot)))))
//!             (rule (on Finish))";
//! let program = Program::of(&Script::of_text(text, Target::Any));
//! let situation = Situation { owner: "our:9".parse().ok(), ..Situation::default() };
//!
//! let mut evaluator = program.evaluator();
//! let order = evaluator.evaluate(&situation).orders().next().unwrap();
//! assert_eq!((order.player, order.text()), (9, "(shoot)".into()));
//! ```

mod bindings;
mod blame;
mod code;
mod conditions;
mod conjuncts;
mod directives;
mod doubt;
mod evaluation;
mod evaluator;
mod frame;
pub mod landmarks;
mod links;
mod lower;
mod meaning;
pub mod nearness;
mod order;
mod plan;
pub mod prospects;
mod ready;
mod regions;
mod text;
mod told;
mod traits;
mod upkeep;
mod ways;

use std::sync::OnceLock;

use crate::analysis::{NameCollector, Script};
use crate::model::{Dialect, Message};
pub use blame::Failure;
use code::Code;
pub use doubt::Doubt;
pub use evaluation::{Evaluation, RuleState, Verdict};
pub use evaluator::Evaluator;
pub use meaning::Meaning;
pub use order::Order;
use plan::Plan;
pub use upkeep::Need;

#[derive(Default)]
pub struct Program {
    code: Code,
    names: NameCollector,
    /// Made when it is first needed, so that a run of messages costs one.
    plan: OnceLock<Plan>,
}

impl Program {
    /// A whole script, as if it were sent at cycle 0. Its `NodeId`s are the script's.
    pub fn of(script: &Script) -> Self {
        let mut program = Self::default();
        for file in script.files() {
            for message in file.messages() {
                program.apply(message, file.dialect, 0);
            }
        }
        program
    }

    /// Moves on by a message that the players hear at `cycle`. One that is refused changes nothing.
    pub fn apply(&mut self, message: &Message, dialect: Dialect, cycle: u32) {
        crate::cancel::checkpoint();
        let Some(root) = message.root().filter(|_| !dialect.refuses(message)) else {
            self.names.skip(message);
            return;
        };

        let id = self.names.add(message, dialect);
        lower::message(
            &mut self.code,
            root,
            lower::Origin {
                id,
                means_2001: dialect.means_2001(message),
                cycle,
            },
        );
        self.plan = OnceLock::new();
    }

    /// Keep it for a run of situations: after the first it allocates next to nothing.
    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(&self.code, self.plan())
    }

    fn plan(&self) -> &Plan {
        (self.plan).get_or_init(|| Plan::new(&self.code, self.names.clone().resolve()))
    }
}
