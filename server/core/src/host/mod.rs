//! Files, and following `uses`.

mod disk;
mod load;
mod loaded;

pub use disk::{
    Text, find_scripts, is_script, neighbourhood, normalize, read, scripts_beside, scripts_within,
    write,
};
pub use load::{Disk, Files, load, used_paths, uses_on_disk};
pub use loaded::Loaded;
