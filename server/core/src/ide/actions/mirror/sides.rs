//! Left and right in names and comments.

const SUFFIX: &str = "Mirror";

/// What to call the twin of a name.
pub(super) fn twin_name(name: &str) -> String {
    // A side that is a word of its own outranks one in a longer word, as in `BrightLeft`.
    let is_side = |start, _| starts_word(name, start) || !starts_word(name, start - 1);
    let swapped = [swap_words(name), swap(name, is_side)];
    match swapped.into_iter().find(|swapped| swapped != name) {
        Some(swapped) => swapped,
        None => match name.strip_suffix(SUFFIX) {
            Some(original) if !["", "_"].contains(&original) => {
                original.strip_suffix('_').unwrap_or(original).to_owned()
            }
            _ if name.ends_with(|c: char| c.is_ascii_uppercase()) && name.len() > 1 => {
                format!("{name}_{SUFFIX}")
            }
            _ => format!("{name}{SUFFIX}"),
        },
    }
}

/// Swaps the sides that are whole words, also within a name such as `LeftWing`.
pub(super) fn swap_words(text: &str) -> String {
    swap(text, |start, end| {
        starts_word(text, start) && starts_word(text, end)
    })
}

/// Whether no word goes on across an offset.
fn starts_word(text: &str, offset: usize) -> bool {
    let bytes = text.as_bytes();
    let (Some(before), Some(after)) = (bytes[..offset].last(), bytes.get(offset)) else {
        return true;
    };
    let is_capitalised = after.is_ascii_uppercase()
        && (before.is_ascii_lowercase()
            || bytes.get(offset + 1).is_some_and(u8::is_ascii_lowercase));
    !before.is_ascii_alphabetic() || !after.is_ascii_alphabetic() || is_capitalised
}

fn swap(text: &str, is_side: impl Fn(usize, usize) -> bool) -> String {
    let lower = text.to_ascii_lowercase();
    let mut sides: Vec<_> = lower
        .match_indices("left")
        .chain(lower.match_indices("right"))
        .collect();
    sides.sort_unstable();
    let (mut swapped, mut done) = (String::new(), 0);
    for (start, side) in sides {
        let end = start + side.len();
        if is_side(start, end) {
            let mut other = String::from(if side == "left" { "right" } else { "left" });
            match text.as_bytes()[start..end] {
                [_, b'A'..=b'Z', ..] => other.make_ascii_uppercase(),
                [b'A'..=b'Z', ..] => other[..1].make_ascii_uppercase(),
                _ => {}
            }
            swapped += &text[done..start];
            swapped += &other;
            done = end;
        }
    }
    swapped + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sides_swap_in_any_case_and_position_and_back() {
        for (name, twin) in [
            ("LeftWing", "RightWing"),
            ("wing_left_2", "wing_right_2"),
            ("CK_LEFT", "CK_RIGHT"),
            ("CKLeftPost", "CKRightPost"),
            ("farleft", "farright"),
            ("leftback", "rightback"),
            ("WINGLEFT", "WINGRIGHT"),
            ("left to Right", "right to Left"),
            ("BrightLeft", "BrightRight"),
            ("Bright", "BrightMirror"),
            ("RULE_HOMES", "RULE_HOMES_Mirror"),
            ("Overlap", "OverlapMirror"),
        ] {
            assert_eq!([twin_name(name), twin_name(twin)], [twin, name]);
        }
    }

    #[test]
    fn in_a_comment_only_whole_words_swap() {
        assert_eq!(
            swap_words("# Left is alright für LeftBack; leftovers go right."),
            "# Right is alright für RightBack; leftovers go left."
        );
    }
}
