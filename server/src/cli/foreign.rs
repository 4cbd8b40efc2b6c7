//! Files that are not scripts, and would give only a flood of errors.

use std::path::Path;

use coachlang_core::host::is_script;
use coachlang_core::language::Word;

const RECORDING: &str = "the recording of a match (what its coaches said is in the `.rcl`)";

fn by_name(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    let extension = name.trim_end_matches(".gz").rsplit_once('.')?.1;
    Some(match extension {
        "rcg" => RECORDING,
        "py" => "a Python program",
        "c" | "cc" | "cpp" | "cxx" | "h" | "hpp" => "a C or C++ program",
        "java" => "a Java program",
        "js" | "mjs" | "ts" => "a JavaScript or TypeScript program",
        "rs" => "a Rust program",
        "sh" => "a shell script",
        "toml" => "a TOML file",
        "json" => "a JSON file",
        "yaml" | "yml" => "a YAML file",
        "md" => "a Markdown document",
        "svg" | "png" | "jpg" | "jpeg" => "a picture",
        _ => return None,
    })
}

/// What a file is, unless it may be a script. `text` is `None` if it is too large for one.
pub fn describe(path: &Path, text: Option<&str>) -> Option<&'static str> {
    if is_script(path) {
        return None;
    }
    let Some(text) = text else {
        return by_name(path);
    };
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with(['#', ';']);
    let first = text.split(['\n', '\r']).map(str::trim).find(is_code)?;
    if first.strip_prefix('(').is_some_and(starts_with_keyword) {
        None
    } else if first.starts_with("ULG") {
        Some(RECORDING)
    } else if let Some(kind) = by_name(path) {
        Some(kind)
    } else if text.starts_with("#!") {
        Some("a program")
    } else if text.contains('\0') && text.contains(char::REPLACEMENT_CHARACTER) {
        Some("a binary file")
    } else {
        let may_be_script =
            first.starts_with('(') || text.split('(').skip(1).any(starts_with_keyword);
        (!may_be_script).then_some("some other text")
    }
}

fn starts_with_keyword(text: &str) -> bool {
    let word = text
        .trim_start()
        .split([' ', '\t', '\n', '\r', '(', ')'])
        .next();
    word.is_some_and(|word| Word::find(&word.to_ascii_lowercase()).is_some())
}
