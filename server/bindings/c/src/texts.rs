//! Strings to and from C.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};

/// `None` for a null pointer.
///
/// # Safety
///
/// Any other must lead to bytes that end in NUL, and that last for `'a`.
pub unsafe fn read<'a>(text: *const c_char) -> Option<Cow<'a, str>> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy())
}

/// Strings that end in NUL, in one buffer that is used again.
#[derive(Default)]
pub struct Texts(Vec<u8>);

impl Texts {
    /// Drops those before. The pointers to the new ones, in order, are good until the next call.
    pub fn set<'t>(
        &mut self,
        texts: impl Iterator<Item = &'t str> + Clone,
    ) -> impl FnMut() -> *const c_char {
        self.0.clear();
        for text in texts.clone() {
            self.0.extend_from_slice(text.as_bytes());
            self.0.push(0);
        }
        let (mut rest, mut lengths) = (&self.0[..], texts.map(str::len));
        move || {
            let text = rest.as_ptr().cast();
            rest = &rest[lengths.next().map_or(0, |length| length + 1)..];
            text
        }
    }
}
