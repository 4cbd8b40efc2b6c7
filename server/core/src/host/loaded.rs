//! A script with all that applies to it.

use std::sync::OnceLock;

use crate::analysis::Script;
use crate::program::Program;
use crate::settings::{ConfigError, Settings};

pub struct Loaded {
    pub script: Script,
    pub settings: Settings,
    /// A `coachlang.toml` with a mistake. The defaults stand in for it.
    pub config_error: Option<Box<ConfigError>>,
    program: OnceLock<Program>,
}

impl Loaded {
    pub fn new(script: Script, settings: Settings, config_error: Option<Box<ConfigError>>) -> Self {
        Self {
            script,
            settings,
            config_error,
            program: OnceLock::new(),
        }
    }

    /// What the script means. It is lowered when it is first asked for.
    pub fn program(&self) -> &Program {
        self.program.get_or_init(|| Program::of(&self.script))
    }
}
