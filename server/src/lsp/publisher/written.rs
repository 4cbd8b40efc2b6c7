//! The JSON of the diagnostics that a client has. Most of them outlive a keystroke.

use serde_json::value::{RawValue, to_raw_value};
use tower_lsp_server::ls_types::{Diagnostic, PublishDiagnosticsParams, Uri};

#[derive(Default)]
pub struct Written(Vec<(Diagnostic, Box<RawValue>)>);

#[derive(serde::Serialize)]
pub struct Params<'a> {
    uri: Uri,
    diagnostics: Vec<&'a RawValue>,
    version: Option<i32>,
}

impl Written {
    /// The same params, with only the new diagnostics written anew. They come in the text's order.
    pub fn params(&mut self, params: PublishDiagnosticsParams) -> Params<'_> {
        let mut earlier = std::mem::take(&mut self.0).into_iter().peekable();
        self.0.reserve(params.diagnostics.len());
        for found in params.diagnostics {
            while (earlier.next_if(|(old, _)| old.range.start < found.range.start)).is_some() {}
            let kept = earlier.next_if(|(old, _)| *old == found);
            self.0.push(kept.unwrap_or_else(|| {
                let json = to_raw_value(&found).expect("a diagnostic is plain data");
                (found, json)
            }));
        }
        Params {
            uri: params.uri,
            diagnostics: self.0.iter().map(|(_, json)| &**json).collect(),
            version: params.version,
        }
    }
}
