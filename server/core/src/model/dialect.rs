//! How a file is to be read: what its target and its messages together say about its version.

use super::{Document, Message};
use crate::language::{Target, Versions};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub target: Target,
    /// Some accepted message needs CLang 8, so the file is not from 2001.
    pub has_clang8: bool,
    /// Some message is accepted by 2001 alone, and none needs CLang 8.
    pub looks_2001: bool,
}

impl Dialect {
    pub fn of(document: &Document, target: Target) -> Self {
        let messages = document.messages();
        let has_clang8 = messages
            .iter()
            .any(|m| m.clang8.is_some() && m.accepted != Versions::NONE);
        let looks_2001 = !has_clang8 && messages.iter().any(|m| m.accepted == Versions::V2001);
        Self {
            target,
            has_clang8,
            looks_2001,
        }
    }

    /// The versions of which one must accept a message.
    pub fn versions(self) -> Versions {
        match self.target {
            Target::Any if self.has_clang8 => Versions::SERVERS,
            target => target.versions(),
        }
    }

    pub fn refuses(self, message: &Message) -> bool {
        !message.accepted.meets(self.versions())
    }

    pub fn is_2001(self) -> bool {
        self.target == Target::V2001 || (self.target == Target::Any && self.looks_2001)
    }

    /// Whether `arc` and `htype` mean in this message what they meant in 2001.
    pub fn means_2001(self, message: &Message) -> bool {
        self.target == Target::V2001 || (self.is_2001() && message.accepted.meets(Versions::V2001))
    }
}
