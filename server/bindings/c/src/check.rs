//! The diagnostics of a script.

use std::ffi::{c_char, c_void};

use coachlang_core::advisor::{Target, check};

use crate::texts::{self, Texts};

/// A finding of `coachlang_check`. Lines and columns count from 1, and columns count characters.
#[repr(C)]
pub struct CoachlangDiagnostic {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    /// "error", "warning" or "hint".
    pub severity: *const c_char,
    pub group: *const c_char,
    pub code: *const c_char,
    pub message: *const c_char,
}

/// The diagnostic is good only during the call, which must not throw.
pub type CoachlangReport =
    Option<unsafe extern "C" fn(diagnostic: *const CoachlangDiagnostic, context: *mut c_void)>;

/// Checks a script that stands alone, and calls `report` with each diagnostic and with `context`.
/// `target` is "2001", "11", "19", or "any" or NULL. Returns false if it could not check, as for a
/// NULL `text` or another target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn coachlang_check(
    text: *const c_char,
    target: *const c_char,
    report: CoachlangReport,
    context: *mut c_void,
) -> bool {
    // SAFETY: each is null or a string.
    let (text, target) = unsafe { (texts::read(text), texts::read(target)) };
    let target = target.map_or(Ok(Target::Any), |target| target.parse());
    let (Some(text), Ok(target), Some(report)) = (text, target, report) else {
        return false;
    };
    let (Ok(rows), mut texts) = (check(&text, target), Texts::default()) else {
        return false;
    };
    for row in &rows {
        let mut next_text =
            texts.set([row.severity, row.group, row.code, &row.message].into_iter());
        let diagnostic = CoachlangDiagnostic {
            line: row.line,
            column: row.column,
            end_line: row.end_line,
            end_column: row.end_column,
            severity: next_text(),
            group: next_text(),
            code: next_text(),
            message: next_text(),
        };
        // SAFETY: the caller's function takes these.
        unsafe { report(&diagnostic, context) };
    }
    true
}
