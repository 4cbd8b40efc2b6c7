//! Words that are not the keywords they were meant to be.

use super::entry::refusal;
use super::slips::is_also_name;
use crate::analysis::Script;
use crate::language::{NameKind, Sort, Versions, Word, suggestions};
use crate::lints::{Context, Lint, Safety};
use crate::model::{Fit, Node, fit, name_mistake};
use crate::print::flat::flat;
use crate::syntax::{MessageEdit, MessageSpan};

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
    if let Some(span) = with_apostrophe(node) {
        return cx.report_at(&UNKNOWN_WORD, node, span, |draft| {
            draft
                .says("CLang spells `dont` without an apostrophe")
                .write(span, "dont", Safety::Safe)
        });
    }
    // The other version's words are no mending of a typo: they would change how the file is read.
    let own = if cx.dialect.means_2001(node.message) {
        Versions::V2001
    } else {
        Versions::SERVERS
    };
    let mut guesses = suggestions(text, sort, own);
    if guesses.is_empty() && own == Versions::V2001 {
        guesses = suggestions(text, sort, versions);
    }
    if let Some((word, rest)) = run_on(node, sort, !guesses.is_empty()) {
        return cx.report(&MISSING_SPACE, node, |draft| {
            draft
                .says(format!("`{}` is run into the next word", word.text()))
                .write(
                    node.span(),
                    &format!("{} {rest}", word.text()),
                    Safety::Safe,
                )
        });
    }
    cx.report(&UNKNOWN_WORD, node, |draft| {
        let draft = draft
            .says(format!("`{}` is not {}", node.excerpt(), sort.phrase()))
            .label("unknown here");
        let texts: Vec<_> = guesses.iter().map(|word| word.text()).collect();
        match (&texts[..], circle(node)) {
            (["arc"], Some((span, arc))) => draft.write(span, &arc, Safety::Guess),
            ([only], _) => draft.write(node.span(), only, Safety::Guess),
            ([_, ..], _) => draft.write_one_of(node.span(), &texts, Safety::Choice),
            _ if sort == Sort::Rule => draft.help(format!(
                "a rule is a condition and directives, as in `{}`",
                sort.sample()
            )),
            _ => draft.help(format!("use one of {}", choices(sort, versions))),
        }
    });
}

/// The span of `don't`, if the word starts that.
fn with_apostrophe(word: Node) -> Option<MessageSpan> {
    let after = &word.message.text[word.span().end..];
    let rest = after.strip_prefix(['\'', '’'])?.strip_prefix(['t', 'T'])?;
    let span = MessageSpan::new(word.span().start, word.message.text.len() - rest.len());
    word.text().eq_ignore_ascii_case("don").then_some(span)
}

/// The whole arc for a list such as `(circle centre radius)`.
fn circle(head: Node) -> Option<(MessageSpan, String)> {
    let list = head.parent()?;
    let [centre, radius] = head.onward().skip(1).collect::<Vec<_>>()[..] else {
        return None;
    };
    let is_circle = fit(centre, Sort::Point) == Fit::Yes && fit(radius, Sort::Number) == Fit::Yes;
    let is_plain =
        list.descendants().all(Node::is_closed) && list.message.trivia_in(list.span()).is_empty();
    (is_circle && is_plain).then(|| {
        (
            list.span(),
            format!("(arc {} 0 {} 0 360)", flat(centre), radius.text()),
        )
    })
}

/// The keyword with which a word starts, and the rest, if that is the next argument.
fn run_on(node: Node<'_>, sort: Sort, may_be_typo: bool) -> Option<(Word, &str)> {
    let keywords = Word::of_sort(sort).filter(|word| word.role() != Sort::Move);
    let starts = keywords.filter_map(|word| Some((word, node.text().strip_prefix(word.text())?)));
    let (word, rest) = starts.max_by_key(|(word, _)| word.text().len())?;

    let forms = || word.forms().iter().map(|form| form.info());
    let mut first_slots = forms().filter_map(|form| form.slots.first());
    let takes_name = word.role() == Sort::RuleKind
        || first_slots.any(|slot| {
            matches!(
                slot.sort,
                Sort::Ids | Sort::Variable | Sort::New(NameKind::Rule)
            )
        });
    let is_argument = Word::find(rest)
        .is_some_and(|next| !matches!(next.role(), Sort::Move | Sort::Head))
        || rest.starts_with(|c: char| c.is_ascii_digit())
        || (takes_name && name_mistake(rest).is_none());
    let lacks_argument = match node.parent().and_then(|list| Some((list, list.form()?))) {
        Some((list, form)) if word.role() != Sort::Head => {
            list.args().count() < form.info().slots.len()
        }
        _ => forms().any(|form| form.slots.len() >= node.onward().count()),
    };
    (is_argument && (lacks_argument || !may_be_typo)).then_some((word, rest))
}

pub fn wrong_case<'a>(cx: &mut Context, first: Node, all: impl Iterator<Item = Node<'a>>) {
    cx.report(&WRONG_CASE, first, |draft| {
        let all: Vec<_> = all.collect();
        // `(Shoot)` may be the action that is named `"Shoot"`.
        let is_name = |script: &Script, word: Node| {
            let alone = word.parent().filter(|list| list.size() == 2);
            alone
                .and_then(Node::sort)
                .is_some_and(|sort| is_also_name(script, word, sort))
        };
        let grade =
            |script: &Script| Safety::safe_if(!all.iter().any(|word| is_name(script, *word)));
        let edits = all
            .iter()
            .map(|word| MessageEdit::replace(word.span(), word.text().to_ascii_lowercase()));
        draft
            .says(format!(
                "keywords are lower case, and `{}` is not",
                first.text()
            ))
            .help(format!("write `{}`", first.text().to_ascii_lowercase()))
            .offer_graded("Write the keywords in lower case", grade, edits)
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
            (
                "(bpos (circle (pt 1 1) 5))",
                "(bpos (arc (pt 1 1) 0 5 0 360))",
            ),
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
    fn an_apostrophe_is_named() {
        let right = "(define (defined \"a\" (dont our {1} (hold))))";
        for wrong in ["don't", "don’t"].map(|word| right.replace("dont", word)) {
            expect_fix(&UNKNOWN_WORD, &wrong, right);
        }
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
        let rule = "(define (definerule R direc all))";
        expect_fix(&MISSING_SPACE, &rule.replace("c all", "call"), rule);
        expect_fix(&UNKNOWN_WORD, &rule.replace("direc", "direct"), rule);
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
