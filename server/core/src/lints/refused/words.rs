//! Words that are not the keywords they were meant to be.

use super::refusal;
use crate::language::{NameKind, Sort, Versions, Word, suggest};
use crate::lints::{Context, Lint};
use crate::model::{Node, name_mistake};
use crate::syntax::MessageEdit;

pub static UNKNOWN_WORD: Lint = refusal(
    "unknown-word",
    "A word is not one of the keywords that can stand there.",
    "The server's manual itself teaches some of these, such as `(ture)`.",
    "(define (definec \"Ahead\" (own_goals > 0)))",
    "(define (definec \"Ahead\" (our_goals > 0)))",
);

pub static WRONG_CASE: Lint = refusal(
    "wrong-case",
    "A keyword has capital letters.",
    "Case matters, and every keyword is in lower case.",
    "(RULE (ON all))",
    "(rule (on all))",
);

pub static MISSING_SPACE: Lint = refusal(
    "missing-space",
    "A keyword is run into the next word.",
    "The server happens to split some such words, as it does `doour`, and refuses the others. coachlang reports them all.",
    "(delete all)\n(deleteall)",
    "(delete all)\n(delete all)",
);

/// The keywords of `sort`, to list in a help line.
pub fn choices(sort: Sort, versions: Versions) -> String {
    let versions = if versions == Versions::ALL {
        Versions::SERVERS
    } else {
        versions
    };
    let words = Word::of_sort(sort).filter(|word| word.versions().meets(versions));
    words
        .map(|word| format!("`{}`", word.text()))
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn unknown(cx: &mut Context, node: Node, sort: Sort) {
    let (text, versions) = (node.text(), cx.dialect.versions());
    // 2001's words are no mending of a typo, unless the script is for 2001.
    let wanted = if cx.dialect.is_2001() {
        versions
    } else {
        Versions::SERVERS
    };
    let guess = suggest(text, sort, wanted);
    let prefixes = Word::of_sort(sort)
        .filter(|word| word.role() != Sort::Move)
        .filter_map(|word| Some((word, text.strip_prefix(word.text())?)));
    let run_on = prefixes
        .max_by_key(|(word, _)| word.text().len())
        .filter(|(word, rest)| {
            let takes_name = word.forms().iter().any(|form| {
                form.info().slots.first().is_some_and(|slot| {
                    matches!(
                        slot.sort,
                        Sort::Ids | Sort::Variable | Sort::New(NameKind::Rule)
                    )
                })
            });
            let lacks_argument = word
                .forms()
                .iter()
                .all(|form| form.info().slots.len() >= node.onward().count());
            let is_keyword = Word::find(rest)
                .is_some_and(|next| !matches!(next.role(), Sort::Move | Sort::Head));
            let is_name =
                (takes_name || word.role() == Sort::RuleKind) && name_mistake(rest).is_none();
            is_keyword
                || rest.starts_with(|c: char| c.is_ascii_digit())
                || (is_name && (guess.is_none() || lacks_argument))
        });
    if let Some((word, rest)) = run_on {
        return cx.report(&MISSING_SPACE, node, |draft| {
            draft
                .says(format!("`{}` is run into the next word", word.text()))
                .write(node.span(), &format!("{} {rest}", word.text()), true)
        });
    }
    cx.report(&UNKNOWN_WORD, node, |draft| {
        let draft = draft
            .says(format!("`{}` is not {}", node.excerpt(), sort.phrase()))
            .label("unknown here");
        match guess {
            Some(word) => draft.write(node.span(), word.text(), false),
            None if sort == Sort::Rule => draft.help(format!(
                "a rule is a condition and directives, as in `{}`",
                sort.sample()
            )),
            None => draft.help(format!("use one of {}", choices(sort, versions))),
        }
    });
}

pub fn wrong_case<'a>(cx: &mut Context, first: Node, all: impl Iterator<Item = Node<'a>>) {
    cx.report(&WRONG_CASE, first, |draft| {
        draft
            .says(format!(
                "keywords are lower case, and `{}` is not",
                first.text()
            ))
            .help(format!("write `{}`", first.text().to_ascii_lowercase()))
            .fix(
                "Write the keywords in lower case",
                all.map(|node| MessageEdit::replace(node.span(), node.text().to_ascii_lowercase())),
            )
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    #[test]
    fn near_misses_and_synonyms_are_mended() {
        for (wrong, right) in [
            ("(ture)", "(true)"),
            ("(own_goals > 1)", "(our_goals > 1)"),
            ("(playm kick_off_l)", "(playm ko_our)"),
            ("(playm play-on)", "(playm play_on)"),
        ] {
            expect_fix(
                &UNKNOWN_WORD,
                &format!("(define (definec \"a\" {wrong}))"),
                &format!("(define (definec \"a\" {right}))"),
            );
        }
        expect_fix(
            &UNKNOWN_WORD,
            "(sya (rule (on all)))",
            "(say (rule (on all)))",
        );
    }

    #[test]
    fn an_unknown_head_is_one_mistake() {
        expect(
            &UNKNOWN_WORD,
            r#"
            (define (definer "a" (circle (pt 0 0) 5)))
            #                     ^^^^^^
            (define (definerule R direc ((true) (doo our {1} (hold)))))
            #                                    ^^^"#,
        );
    }

    #[test]
    fn upper_case_is_one_mistake_a_message() {
        let upper =
            "(SAY (DEFINE (DEFINERULE R DIREC ((PLAYM BKO) (DO OUR {1} (POS (PT BALL)))))))";
        expect(&WRONG_CASE, &format!("{upper}\n#^^^"));
        expect_fix(
            &WRONG_CASE,
            upper,
            &upper.to_lowercase().replace(" r ", " R "),
        );
    }

    #[test]
    fn run_on_keywords_get_their_space() {
        expect_fix(
            &MISSING_SPACE,
            "(define (defined \"a\" (doour {1} (hold))))",
            "(define (defined \"a\" (do our {1} (hold))))",
        );
        expect_fix(
            &MISSING_SPACE,
            "(define (definer \"a\" (pt1 2)))",
            "(define (definer \"a\" (pt 1 2)))",
        );
    }
}
