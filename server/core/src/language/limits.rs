//! The servers' limits, then our own. `docs/limits.md` states them for users.

/// Characters in a name, rule id or variable under target 19.
pub const NAME_LENGTH: usize = 8;
/// Characters in a `freeform` text.
pub const FREEFORM_LENGTH: usize = 128;
/// Bytes in a message, both as sent and as relayed.
pub const MESSAGE_BYTES: usize = 8154;
/// The deepest nesting that the servers parse whatever the forms.
pub const SAFE_DEPTH: usize = 40;

/// The deepest nesting that we read. No server parses as much.
pub const MAX_DEPTH: usize = 200;
pub const FILE_BYTES: usize = 16 << 20;
pub const USED_FILES: usize = 256;
pub const DIAGNOSTICS_IN_EDITOR: usize = 500;
pub const DIAGNOSTICS_IN_BATCH: usize = 10_000;
pub const MISTAKES_IN_MESSAGE: usize = 100;
/// How often one run of fixes may check a file.
pub const FIX_TRIALS: usize = 200;
/// Items that a name may stand for once every name inside it is replaced.
pub const EXPANDED_ITEMS: u32 = 200_000;
/// The nesting of such an expansion, in which each name counts as a level.
pub const EXPANDED_DEPTH: u32 = 500;
/// The lints stay silent about a condition or directive that expands to more items.
pub const LINTED_ITEMS: u32 = 4_000;
/// Stack for a thread that follows names to `EXPANDED_DEPTH`.
pub const STACK_BYTES: usize = 32 << 20;
/// Bytes in one record of a recording. A frame takes about 7,000.
pub const RECORD_BYTES: usize = 1 << 20;
/// The nesting, with names written out, that an `Advisor` follows on its caller's stack.
pub const CALLERS_DEPTH: u32 = 24;
/// The deleted rules whose names an `Advisor` remembers.
pub const DELETED_NAMES: usize = 256;
/// Bytes of a recording that is picked in a browser.
pub const UPLOAD_BYTES: usize = 256 << 20;
