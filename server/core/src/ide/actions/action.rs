//! A code action, and the question that it answers.

use crate::analysis::Script;
use crate::lints::{Diagnostic, Options};
use crate::settings::Settings;
use crate::syntax::{Edit, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    QuickFix,
    Extract,
    Inline,
    Rewrite,
    PinTarget,
    FixAll,
}

pub struct Action {
    pub kind: ActionKind,
    pub title: String,
    pub edits: Vec<Edit>,
    pub mends: Option<Diagnostic>,
    pub is_preferred: bool,
    /// Why it is not possible here. Then it has no edits.
    pub disabled: Option<String>,
}

impl Action {
    pub(super) fn new(kind: ActionKind, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self {
            kind,
            title: title.into(),
            edits,
            mends: None,
            is_preferred: false,
            disabled: None,
        }
    }

    /// With the edits, or else disabled for the reason.
    pub(super) fn attempt(
        kind: ActionKind,
        title: impl Into<String>,
        outcome: Result<Vec<Edit>, String>,
    ) -> Self {
        let (edits, disabled) = match outcome {
            Ok(edits) => (edits, None),
            Err(reason) => (Vec::new(), Some(reason)),
        };
        Self {
            disabled,
            ..Self::new(kind, title, edits)
        }
    }
}

pub struct Query<'a> {
    pub script: &'a Script,
    pub settings: &'a Settings,
    pub options: &'a Options,
    pub span: Span,
    /// The kinds that were asked for; `None` for whatever suits the selection.
    pub only: Option<&'a [ActionKind]>,
    /// The editor asks by itself, as it does after each move of the cursor.
    pub is_automatic: bool,
}

impl Query<'_> {
    pub(super) fn wants(&self, kind: ActionKind) -> bool {
        self.only.is_none_or(|only| only.contains(&kind))
    }

    pub(super) fn asks_for(&self, kind: ActionKind) -> bool {
        self.only.is_some_and(|only| only.contains(&kind))
    }
}
