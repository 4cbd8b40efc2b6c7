//! "Did you mean": words that people write for keywords, and near misses.

use super::{Sort, Versions, Word};

/// One way only: these lead to a suggestion and are never offered.
#[rustfmt::skip]
const SYNONYMS: &[(&str, &[&str])] = &[
    ("our_goals", &["own_goals", "my_goals", "our_score"]),
    ("opp_goals", &["their_goals", "opp_score"]),
    ("goal_diff", &["score", "diff", "goal_difference"]),
    ("time", &["cycle", "cycles"]),
    ("our", &["own", "we", "us", "my", "left", "l", "ours"]),
    ("opp", &["their", "them", "opponent", "opponents", "enemy", "right", "r"]),
    ("bko", &["before_kick_off"]),
    ("play_on", &["playon", "play"]),
    ("ko_our", &["kick_off_l", "kick_off", "kickoff"]), ("ko_opp", &["kick_off_r"]),
    ("ki_our", &["kick_in_l", "kick_in", "throw_in"]), ("ki_opp", &["kick_in_r"]),
    ("fk_our", &["free_kick_l", "free_kick"]), ("fk_opp", &["free_kick_r"]),
    ("ck_our", &["corner_kick_l", "corner_kick", "corner"]), ("ck_opp", &["corner_kick_r"]),
    ("gk_our", &["goal_kick_l", "goal_kick"]), ("gk_opp", &["goal_kick_r"]),
    ("gc_our", &["goalie_catch_ball_l"]), ("gc_opp", &["goalie_catch_ball_r"]),
    ("ag_our", &["goal_l"]), ("ag_opp", &["goal_r"]),
    ("playm", &["playmode", "play_mode", "mode"]),
    ("bpos", &["ballpos", "ball_pos"]),
    ("bowner", &["owner", "ballowner", "ball_owner"]),
    ("ppos", &["playerpos", "player_pos"]),
    ("arc", &["circle", "ring", "sector"]),
    ("rec", &["rect", "rectangle", "box", "square"]),
    ("tri", &["triangle"]),
    ("reg", &["region", "union"]),
    ("pt", &["point"]),
    ("pos", &["position", "move", "goto", "go"]),
    ("shoot", &["kick", "score", "shot"]),
    ("oline", &["offside", "offline"]),
    ("dont", &["don", "do_not", "never"]),
    ("direc", &["direct", "directive", "order"]),
    ("definerule", &["defrule", "define_rule", "rule"]),
    ("definer", &["defineregion", "definereg"]), ("definec", &["definecondition", "definecond"]),
    ("defined", &["definedirective", "definedir"]), ("definea", &["defineaction", "defineact"]),
    ("delete", &["del", "remove"]),
    ("on", &["enable", "activate"]),
    ("off", &["disable", "deactivate"]),
];

/// The keywords for which `text` is another word.
pub fn synonym(text: &str) -> impl Iterator<Item = Word> {
    let entries = SYNONYMS
        .iter()
        .filter(|(_, others)| others.iter().any(|other| other.eq_ignore_ascii_case(text)));
    entries.filter_map(|(word, _)| Word::find(word))
}

/// The likeliest of the `suggestions`.
pub fn suggest(text: &str, sort: Sort, versions: Versions) -> Option<Word> {
    suggestions(text, sort, versions).first().copied()
}

/// The keywords of `sort` that `text` may have been meant as: one, if that is clear.
pub fn suggestions(text: &str, sort: Sort, versions: Versions) -> Vec<Word> {
    if text.len() > 32 {
        return Vec::new();
    }
    let fits = |word: &Word| word.serves(sort) && word.versions().meets(versions);
    // `ki_out` is `ki_our`, so it is no second choice.
    let words = Word::all()
        .filter(fits)
        .filter(|word| word.text() != "ki_out");
    let near = all_closest(text, words.map(|word| (word.text(), word)));
    let Some(meant) = synonym(text).find(fits) else {
        return near;
    };
    // `left` may be either team, and `corner` either team's.
    let names_no_team =
        meant.role() == Sort::Mode || SIDES_OF_PITCH.contains(&&*text.to_ascii_lowercase());
    let twin = other_team(meant).filter(|_| names_no_team);
    let one_slip_away = near
        .into_iter()
        .filter(|word| *word != meant && slips(text, word.text(), 1).is_some());
    [meant]
        .into_iter()
        .chain(twin)
        .chain(one_slip_away)
        .collect()
}

const SIDES_OF_PITCH: [&str; 4] = ["left", "right", "l", "r"];

fn other_team(word: Word) -> Option<Word> {
    let swap = |from, to: &str| Word::find(&(word.text().strip_suffix(from)?.to_owned() + to));
    swap("our", "opp").or_else(|| swap("opp", "our"))
}

/// The candidate that is a likely slip away from `text`; the first of equals.
pub fn closest<'a, T>(text: &str, candidates: impl Iterator<Item = (&'a str, T)>) -> Option<T> {
    all_closest(text, candidates).into_iter().next()
}

/// The candidates that are the fewest slips away from `text`, if that is few.
pub fn all_closest<'a, T>(text: &str, candidates: impl Iterator<Item = (&'a str, T)>) -> Vec<T> {
    let allowed = (text.len() / 3).clamp(1, 2);
    let near = candidates.filter_map(|(name, value)| Some((slips(text, name, allowed)?, value)));
    let near: Vec<_> = near.collect();
    let fewest = near.iter().map(|(slips, _)| *slips).min();
    let nearest = near.into_iter().filter(|(slips, _)| Some(*slips) == fewest);
    nearest.map(|(_, value)| value).collect()
}

/// Whether two names differ in a number, a side or an initial, as `Zone1` and `Zone2` do. Then
/// the one is more likely missing than misspelt.
pub fn are_twins(one: &str, other: &str) -> bool {
    !one.eq_ignore_ascii_case(other) && distinctions(one) != distinctions(other)
}

fn distinctions(name: &str) -> Vec<String> {
    const SIDES: [&str; 6] = ["left", "right", "our", "opp", "own", "their"];
    let lower = name.to_ascii_lowercase();
    let sides = SIDES.iter().flat_map(|side| lower.matches(side));
    let numbers = name.split(|c: char| !c.is_ascii_digit() && c != '-');
    let numbers = numbers.filter(|number| number.contains(|c: char| c.is_ascii_digit()));
    // A word is a letter and the small letters after it. An initial, as in `LWing`, has none.
    let words = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_alphabetic() && b.is_ascii_lowercase());
    let initials = words.filter(|word| word.len() == 1 && word[0].is_ascii_alphabetic());
    let initials = initials.map(|word| char::from(word[0]).to_ascii_lowercase().to_string());
    sides
        .chain(numbers)
        .map(str::to_owned)
        .chain(initials)
        .collect()
}

fn slips(a: &str, b: &str, allowed: usize) -> Option<usize> {
    if a.len().abs_diff(b.len()) > allowed || a.len() > 64 {
        return None;
    }
    // Each slip adds or takes away at most two letters; this spares most of the real work.
    let letters = |text: &str| text.bytes().fold(0u64, |set, c| set | 1 << ((c | 32) % 64));
    if (letters(a) ^ letters(b)).count_ones() as usize > 2 * allowed {
        return None;
    }
    let slips = strsim::osa_distance(&a.to_ascii_lowercase(), &b.to_ascii_lowercase());
    (slips <= allowed && slips < a.len().max(b.len())).then_some(slips)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn synonyms_lead_to_keywords() {
        for (word, _) in SYNONYMS {
            assert!(Word::find(word).is_some(), "{word}");
        }
    }

    fn suggested(text: &str, sort: Sort, versions: Versions) -> String {
        let words = suggestions(text, sort, versions).into_iter();
        words.map(Word::text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn suggestions_fit_the_slot_and_the_target() {
        assert_eq!(suggested("ture", Sort::Condition, Versions::ALL), "true");
        assert_eq!(suggested("circle", Sort::Region, Versions::ALL), "arc");
        assert_eq!(suggested("circle", Sort::Action, Versions::ALL), "");
        assert_eq!(suggested("rect", Sort::Region, Versions::V2001), "");
    }

    #[test]
    fn no_side_is_guessed() {
        for (text, sort, expected) in [
            ("corner", Sort::Mode, "ck_our ck_opp"),
            ("kick_off_r", Sort::Mode, "ko_opp ko_our"),
            ("ko_oup", Sort::Mode, "ko_our ko_opp"),
            ("ki_ou", Sort::Mode, "ki_our"),
            ("left", Sort::Team, "our opp"),
            ("own", Sort::Team, "our"),
            ("own_goals", Sort::Counter, "our_goals"),
            ("don", Sort::Directive, "dont do"),
        ] {
            assert_eq!(suggested(text, sort, Versions::ALL), expected);
        }
    }

    #[test]
    fn twins_are_told_from_typos() {
        for pair in [
            "Zone1 Zone2",
            "Zone Zone2",
            "ourbox oppbox",
            "ZoneA ZoneB",
            "LWing RWing",
            "wing_l wing_r",
            "y-5 y5",
        ] {
            let (one, other) = pair.split_once(' ').unwrap();
            assert!(are_twins(one, other), "{pair}");
        }
        for pair in ["Wign Wing", "Zoen1 Zone1", "LeftWign LeftWing", "BOX Box"] {
            let (one, other) = pair.split_once(' ').unwrap();
            assert!(!are_twins(one, other), "{pair}");
        }
    }
}
