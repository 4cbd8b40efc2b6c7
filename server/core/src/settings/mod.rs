//! The settings that apply to one file.

mod config;
pub mod keys;
mod mirror;

use crate::language::{Listeners, Target};
use crate::lints::Levels;
use crate::model::{Document, PragmaKind};
use crate::print::format::Style;
pub use config::{CONFIG_NAME, ConfigError, parse_config};
pub use mirror::Pairs;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub target: Target,
    pub players: Option<Listeners>,
    pub style: Style,
    pub levels: Levels,
    pub mirror: Pairs,
    /// These are the defaults, in place of a `coachlang.toml` that has a mistake.
    pub is_stand_in: bool,
}

impl Settings {
    /// A file's `# coachlang:` comments override `coachlang.toml`.
    pub fn with_comments(self, document: &Document) -> Self {
        let messages = document.messages().iter();
        let pragmas = messages.flat_map(|message| &message.pragmas);
        self.with_pragmas(pragmas.map(|pragma| &pragma.kind))
    }

    pub fn with_pragmas<'a>(mut self, pragmas: impl IntoIterator<Item = &'a PragmaKind>) -> Self {
        for pragma in pragmas {
            match *pragma {
                PragmaKind::Target(target) => self.target = target,
                PragmaKind::Players(players) => self.players = Some(players),
                PragmaKind::Layout(layout) => self.style.layout = layout,
                PragmaKind::LineWidth(width) => self.style.line_width = width,
                _ => {}
            }
        }
        self
    }
}
