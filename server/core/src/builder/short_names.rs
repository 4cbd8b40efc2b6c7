//! The names that server 19 is sent.
//!
//! A coach program switches rules by these names, so none may pass from one rule to another as the
//! script grows. A name that two would get goes to neither: each takes one made from its own full name.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::language::NameKind;
use crate::model::name_mistake;
use crate::rewrite::naming::{abbreviate, longest_name};

/// Characters of a hashed name that tell it apart.
const HASH_LENGTH: usize = 4;

/// A name within its kind; variables have none.
pub type Scoped<T> = (Option<NameKind>, T);

/// Something that needs a new name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Claim<'a> {
    pub kind: Option<NameKind>,
    /// A variable with its quotes, since `X` and `"X"` are two.
    pub name: &'a str,
    /// How many definitions of the name come before this one, if they must be told apart.
    pub earlier: usize,
}

impl Claim<'_> {
    /// The first attempt is the abbreviation, and each later one has a hash.
    fn candidate(&self, attempt: usize) -> String {
        let length = longest_name(self.kind);
        let short = abbreviate(self.name.trim_matches('"'), length);
        // Definitions are numbered from 2 on, unless the first is sent as `corner` and leaves `Corner` free.
        let first_has_it = short == self.name || self.name.len() > length;
        let number = self.earlier + usize::from(first_has_it);
        // `Sector02` with a 2 in its last position would be itself.
        let last_digit = short.get(length - 1..).and_then(|last| last.parse().ok());
        let number = number
            + usize::from(last_digit.is_some_and(|digit: usize| (2..=number).contains(&digit)));
        let suffix = match attempt {
            0 if number > 1 => number.to_string(),
            0 => String::new(),
            _ => hash(&format!("{} {} {attempt}", self.name, self.earlier)),
        };
        let kept = short.len().min(length.saturating_sub(suffix.len()));
        format!("{}{suffix}", &short[..kept])
    }
}

/// A new name for each claim, in any order the same. `kept` are the names that are sent as they are.
pub fn assign(claims: &[Claim], kept: &FxHashSet<Scoped<&str>>) -> Vec<String> {
    let mut names = vec![String::new(); claims.len()];
    let mut attempts = vec![0; claims.len()];
    // Who has each name so far; `None` once it has been disputed.
    let mut holders = FxHashMap::<Scoped<String>, Option<usize>>::default();
    let mut waiting: Vec<_> = (0..claims.len()).collect();
    while let Some(index) = waiting.pop() {
        let (claim, attempt) = (claims[index], attempts[index]);
        let name = claim.candidate(attempt);
        attempts[index] += 1;
        if name_mistake(&name).is_some() || kept.contains(&(claim.kind, &name)) {
            waiting.push(index);
        } else if let Some(holder) = holders.get_mut(&(claim.kind, name.clone())) {
            waiting.extend(holder.take());
            waiting.push(index);
        } else {
            holders.insert((claim.kind, name.clone()), Some(index));
            names[index] = name;
        }
    }
    names
}

/// FNV-1a, written out because these names must be the same in every release and on every machine.
fn hash(text: &str) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    let hash = text.bytes().fold(0xCBF2_9CE4_8422_2325, step);
    let digits = std::iter::successors(Some(hash), |rest| Some(rest / 36)).take(HASH_LENGTH);
    digits
        .filter_map(|rest| char::from_digit((rest % 36) as u32, 36))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(rules: &[&str], kept: &[&str]) -> Vec<String> {
        let kind = Some(NameKind::Rule);
        let claims: Vec<_> = rules
            .iter()
            .map(|name| Claim {
                kind,
                name,
                earlier: 0,
            })
            .collect();
        assign(&claims, &kept.iter().map(|name| (kind, *name)).collect())
    }

    #[test]
    fn a_disputed_name_goes_to_neither() {
        let [short, shot, shove] = [
            "OurCornerLeftShort",
            "OurCornerLeftShot",
            "OurCornerLeftShove",
        ];
        assert_eq!(sent(&[short], &[]), ["OuCoLeSh"]);
        assert_eq!(sent(&[short, shot], &[]), ["OuCoqs8i", "OuComh05"]);
        assert_eq!(
            sent(&[shove, shot, short], &[])[1..],
            ["OuComh05", "OuCoqs8i"]
        );
        assert_eq!(sent(&[short], &["OuCoLeSh"]), ["OuCoqs8i"]);
    }

    #[test]
    fn later_definitions_are_numbered() {
        for (name, expected) in [
            ("r", "r2 r3"),
            ("corner", "Corner Corner2"),
            ("Sector02", "Sector03 Sector04"),
        ] {
            let kind = Some(NameKind::Region);
            let claims = [1, 2].map(|earlier| Claim {
                kind,
                name,
                earlier,
            });
            assert_eq!(
                assign(&claims, &[(kind, name)].into_iter().collect()).join(" "),
                expected
            );
        }
    }

    #[test]
    fn even_the_hashes_may_collide() {
        let rules: Vec<_> = (0..5000)
            .map(|n| format!("OurCornerLeftShortPassToTheWinger{n}"))
            .collect();
        let mut rules: Vec<_> = rules.iter().map(String::as_str).collect();
        let mut names = sent(&rules, &[]);
        assert_eq!(names.iter().collect::<FxHashSet<_>>().len(), rules.len());
        rules.reverse();
        names.reverse();
        assert_eq!(sent(&rules, &[]), names);
    }
}
