//! The keys of `coachlang.toml`, as completion and the schema describe them.

pub struct Key {
    pub name: &'static str,
    pub doc: &'static str,
    /// The words that it takes, if it takes a word.
    pub values: &'static [&'static str],
    /// The key with a value, in the snippet syntax of LSP.
    pub snippet: &'static str,
}

pub const ALL: [&Key; 6] = [&TARGET, &PLAYERS, &LAYOUT, &LINE_WIDTH, &MIRROR, &LINTS];

pub const TARGET: Key = Key {
    name: "target",
    doc: "The version that the scripts are written for.",
    values: &["any", "2001", "11", "19"],
    snippet: "target = \"${1:any}\"",
};

pub const PLAYERS: Key = Key {
    name: "players",
    doc: "What the players read: the versions of CLang that they declare, or what librcsc parses.",
    values: &["7", "8", "7-8", "librcsc"],
    snippet: "players = \"${1:7-8}\"",
};

pub const LAYOUT: Key = Key {
    name: "layout",
    doc: "How the formatter treats a message.",
    values: &["keep", "expand", "line"],
    snippet: "layout = \"${1:keep}\"",
};

pub const LINE_WIDTH: Key = Key {
    name: "line-width",
    doc: "The width to which messages are laid out.",
    values: &[],
    snippet: "line-width = ${1:100}",
};

pub const MIRROR: Key = Key {
    name: "mirror",
    doc: "The pairs of shirt numbers that change places when a rule is mirrored.",
    values: &[],
    snippet: "mirror = [[${1:4}, ${2:5}], [${3:9}, ${4:10}]]",
};

pub const LINTS: Key = Key {
    name: "lints",
    doc: "The level of each lint.",
    values: &["error", "warning", "hint", "off"],
    snippet: "[lints]",
};
