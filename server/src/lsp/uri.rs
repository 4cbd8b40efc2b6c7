//! URIs as clients send them, and the paths that they stand for.
//!
//! Helix leaves `[` as it is and Eglot `%`, which `Uri` cannot hold. Such a spelling is wrapped
//! in a scheme of our own as it comes in, and unwrapped as it goes out.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use tower_lsp_server::ls_types::Uri;

const WRAPPED: &str = "x-coachlang-as-sent:";

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~')
    .remove(b'/');

pub fn from_spelling(text: &str) -> Uri {
    text.parse().unwrap_or_else(|_| {
        let wrapped = percent_encode(text.as_bytes(), NON_ALPHANUMERIC);
        let uri = format!("{WRAPPED}{wrapped}").parse();
        uri.expect("letters, digits and escapes make a path")
    })
}

fn spelling(uri: &str) -> Cow<'_, str> {
    match uri.strip_prefix(WRAPPED) {
        Some(wrapped) => percent_decode_str(wrapped).decode_utf8_lossy(),
        None => uri.into(),
    }
}

/// Unwraps each URI in a JSON text.
pub fn restore_spellings(json: String) -> String {
    if !json.contains(WRAPPED) {
        return json;
    }
    let (mut restored, mut rest) = (String::new(), &json[..]);
    while let Some(quote) = rest.find(&format!("\"{WRAPPED}")) {
        let (before, string) = (&rest[..quote], &rest[quote + 1..]);
        restored.push_str(before);
        match string.split_once('"').filter(|_| !before.ends_with('\\')) {
            Some((uri, after)) if !uri.contains('\\') => {
                restored.push_str(&serde_json::json!(spelling(uri)).to_string());
                rest = after;
            }
            // It is part of a user's text.
            _ => {
                restored.push('"');
                rest = string;
            }
        }
    }
    restored + rest
}

/// The path of a `file:` URI.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let bytes = path_bytes(&spelling(uri.as_str()), cfg!(windows))?;
    #[cfg(unix)]
    let path = <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes);
    #[cfg(not(unix))]
    let path = String::from_utf8(bytes).ok()?;
    Some(path.into())
}

pub fn from_path(path: &Path) -> Uri {
    from_spelling(&file_uri(
        path.as_os_str().as_encoded_bytes(),
        cfg!(windows),
    ))
}

/// A file below a folder, whose own spelling is kept.
pub fn below(folder: &Uri, way: &Path) -> Uri {
    let folder = spelling(folder.as_str());
    let mut uri = folder.strip_suffix('/').unwrap_or(&folder).to_owned();
    for name in way {
        uri.push('/');
        uri.extend(percent_encode(name.as_encoded_bytes(), ESCAPED_IN_PATH));
    }
    from_spelling(&uri)
}

fn path_bytes(uri: &str, is_windows: bool) -> Option<Vec<u8>> {
    let (scheme, rest) = uri.split(['?', '#']).next()?.split_once(':')?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest),
    };
    if !scheme.eq_ignore_ascii_case("file") || !path.starts_with('/') {
        return None;
    }
    let path = match host {
        _ if !is_windows => return Some(percent_decode_str(path).collect()),
        "" | "localhost" if path.starts_with("//") => path.into(),
        "" | "localhost" => path[1..].into(),
        drive if drive.ends_with(':') => format!("{drive}{path}"),
        host => format!("//{host}{path}"),
    };
    Some(percent_decode_str(&path.replace('/', "\\")).collect())
}

fn file_uri(path: &[u8], is_windows: bool) -> String {
    if !is_windows {
        return format!("file://{}", percent_encode(path, ESCAPED_IN_PATH));
    }
    let path = String::from_utf8_lossy(path).replace('\\', "/");
    let shared = path.strip_prefix("//?/UNC/");
    let path = match shared.or(path
        .strip_prefix("//")
        .filter(|rest| !rest.starts_with("?/")))
    {
        Some(host_and_path) => host_and_path.into(),
        None => format!("/{}", path.trim_start_matches("//?/")),
    };
    file_uri(path.as_bytes(), false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_drive_or_host() {
        let read = |uri| String::from_utf8(path_bytes(uri, true).unwrap()).unwrap();
        for (uri, path) in [
            ("file:///c%3A/a%20b/x.clang", r"c:\a b\x.clang"),
            (
                "file://wsl.localhost/Ubuntu/x.clang",
                r"\\wsl.localhost\Ubuntu\x.clang",
            ),
            ("file://wsl%24/Ubuntu/x.clang", r"\\wsl$\Ubuntu\x.clang"),
        ] {
            assert_eq!(read(uri), path);
            assert_eq!(file_uri(path.as_bytes(), true), uri);
        }
        assert_eq!(read("file:////host/share/x"), r"\\host\share\x");
        assert_eq!(read("file://C:/x"), r"C:\x");
        assert_eq!(
            file_uri(br"\\?\UNC\host\share\x", true),
            "file://host/share/x"
        );
        assert_eq!(file_uri(br"\\?\C:\x", true), "file:///C%3A/x");
    }

    #[test]
    fn a_spelling_comes_back_as_it_was_and_a_users_text_stays() {
        let (sent, text) = ("file:///50%/é \"[1]\"", format!("a \"{WRAPPED}%41\" b"));
        let json = serde_json::json!([from_spelling(sent), text]).to_string();
        let restored: [String; 2] = serde_json::from_str(&restore_spellings(json)).unwrap();
        assert_eq!(restored, [sent, &text]);
    }
}
