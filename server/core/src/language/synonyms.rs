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

/// The keyword of `sort` that `text` was probably meant to be.
pub fn suggest(text: &str, sort: Sort, versions: Versions) -> Option<Word> {
    if text.len() > 32 {
        return None;
    }

    let fits = |word: &Word| word.serves(sort) && word.versions().meets(versions);
    synonym(text).find(fits).or_else(|| {
        let words = Word::all().filter(fits);
        closest(text, words.map(|word| (word.text(), word)))
    })
}

/// The candidate that is a likely slip away from `text`; the first of equals.
pub fn closest<'a, T>(text: &str, candidates: impl Iterator<Item = (&'a str, T)>) -> Option<T> {
    let allowed = (text.len() / 3).clamp(1, 2);
    let near = candidates.filter_map(|(name, value)| Some((slips(text, name, allowed)?, value)));
    near.min_by_key(|(slips, _)| *slips).map(|(_, value)| value)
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

    #[test]
    fn suggestions_fit_the_place_and_the_target() {
        let text = |text, sort, versions| suggest(text, sort, versions).map(Word::text);
        assert_eq!(text("ture", Sort::Condition, Versions::ALL), Some("true"));
        assert_eq!(text("circle", Sort::Region, Versions::ALL), Some("arc"));
        assert_eq!(text("circle", Sort::Action, Versions::ALL), None);
        assert_eq!(text("rect", Sort::Region, Versions::V2001), None);
    }
}
