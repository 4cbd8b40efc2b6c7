//! A script with all that applies to it.

use crate::analysis::Script;
use crate::settings::{ConfigError, Settings};

pub struct Loaded {
    pub script: Script,
    pub settings: Settings,
    /// A `coachlang.toml` with a mistake. The defaults stand in for it.
    pub config_error: Option<Box<ConfigError>>,
}

impl Loaded {
    pub fn new(script: Script, settings: Settings, config_error: Option<Box<ConfigError>>) -> Self {
        Self {
            script,
            settings,
            config_error,
        }
    }
}
