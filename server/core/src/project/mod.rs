//! Files on disk: reading and rewriting them, their settings, and following `uses`.

mod config;
mod disk;
mod load;
mod settings;

pub use config::{CONFIG_NAME, ConfigError, parse_config};
pub use disk::{
    Text, find_scripts, is_script, neighbourhood, normalize, read, scripts_beside, scripts_within,
    write,
};
pub use load::{Disk, Files, Loaded, load, used_paths, uses_on_disk};
pub use settings::Settings;
