//! What a lint is: its code, its level and its manual entry.

use crate::print::markdown::Page;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Refused,
    Garbled,
    Names,
    Logic,
    Portability,
    Settings,
}

impl Group {
    pub const ALL: [Self; 6] = [
        Self::Refused,
        Self::Garbled,
        Self::Names,
        Self::Logic,
        Self::Portability,
        Self::Settings,
    ];

    pub fn name(self) -> &'static str {
        [
            "refused",
            "garbled",
            "names",
            "logic",
            "portability",
            "settings",
        ][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Refused => {
                "The target does not parse the message or, in a log, the server answered it with an error. Always an error."
            }
            Self::Garbled => {
                "The server takes the message, but the players hear something else, or may hear nothing."
            }
            Self::Names => "The server never looks up a name, so these mistakes pass in silence.",
            Self::Logic => "Reported only when proved.",
            Self::Portability => {
                "Valid CLang that today's server refuses or garbles, or that 2001 and the servers read differently."
            }
            Self::Settings => "About coachlang's own settings and limits. Their levels are fixed.",
        }
    }

    pub fn is_adjustable(self) -> bool {
        !matches!(self, Self::Refused | Self::Settings)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["error", "warning", "hint"][self as usize]
    }
}

pub struct Lint {
    pub code: &'static str,
    pub group: Group,
    pub severity: Severity,
    pub what: &'static str,
    pub why: &'static str,
    /// A script that gets the diagnostic, and one that does not. Empty if no short one can show it.
    pub example: &'static str,
    pub instead: &'static str,
}

impl Lint {
    /// The manual entry, for `explain`, the reference page and the editor.
    pub fn explain(&self, page: &mut Page) {
        page.prose(format!(
            "Group `{}`; {} by default.",
            self.group.name(),
            self.severity.name()
        ));
        page.prose(self.what).prose(self.why);
        if !self.example.is_empty() {
            page.prose("Example:")
                .code("clang", self.example)
                .prose("Use instead:")
                .code("clang", self.instead);
        }
    }
}

impl PartialEq for Lint {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl std::fmt::Debug for Lint {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.code)
    }
}

/// The levels that a user has set; `None` is off.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Levels(pub Vec<(&'static Lint, Option<Severity>)>);

impl Levels {
    pub fn of(&self, lint: &Lint) -> Option<Severity> {
        self.0
            .iter()
            .find(|(other, _)| *other == lint)
            .map_or(Some(lint.severity), |(_, level)| *level)
    }
}
