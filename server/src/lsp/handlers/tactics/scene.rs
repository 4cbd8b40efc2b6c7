//! What most requests are about: a situation or a frame of a match, and a cursor.

use serde::Deserialize;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{Position, Uri};

use super::matches::{Memory, Moment};
use crate::lsp::uri::to_path;
use crate::lsp::workspace::View;
use coachlang_core::analysis::{File, NodeId, Situation};
use coachlang_core::ide::board::focus;
use coachlang_core::model::Node;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    position: Option<Position>,
    /// The file of `position`, if it is one that the script uses.
    cursor_file: Option<Uri>,
    #[serde(default)]
    situation: Situation,
    /// It gives the parts that `situation` leaves out.
    #[serde(rename = "match")]
    moment: Option<Moment>,
}

impl Scene {
    pub fn situation(&self, view: View, memory: &Memory) -> Result<Situation> {
        match &self.moment {
            Some(moment) => Ok(self.situation.or(&moment.situation(view, memory)?)),
            None => Ok(self.situation),
        }
    }

    pub fn cursor<'a>(&self, view: View<'a>) -> Option<Node<'a>> {
        let file = match &self.cursor_file {
            Some(uri) => file_at(view, uri)?,
            None => view.script().main(),
        };
        let offset = view.lines_of(&file.document).offset(self.position?);
        view.script().node_in(file, offset)
    }

    /// The definition, token or nested rule at the cursor.
    pub fn focus(&self, view: View) -> Option<NodeId> {
        focus(view.script(), self.cursor(view)).map(|part| view.script().id(part))
    }
}

/// The script's file of that URI, however it is spelt.
pub fn file_at<'a>(view: View<'a>, uri: &Uri) -> Option<&'a File> {
    view.script().files().iter().find(|file| {
        let own = view.uri(file.path.as_deref());
        own == *uri || to_path(&own).is_some_and(|path| Some(path) == to_path(uri))
    })
}
