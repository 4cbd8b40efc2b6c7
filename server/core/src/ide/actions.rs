//! Quick fixes and refactorings. None is offered that would add an error.

use super::{Surroundings, definition, refactor};
use crate::analysis::Script;
use crate::language::{Sort, Target};
use crate::lints::fixing::{Errors, edited_document, fix_all};
use crate::lints::names::undefined_name;
use crate::lints::{self, Cache, Diagnostic, Options, portability};
use crate::model::PragmaKind;
use crate::print::format::Style;
use crate::rewrite::insert;
use crate::settings::Settings;
use crate::syntax::{Edit, Span};

/// Each costs a check of the edited script, and a menu of more is no help.
const MAX_DIAGNOSTICS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    QuickFix,
    Extract,
    Inline,
    Rewrite,
    PinTarget,
    FixAll,
}

pub struct Action {
    pub kind: ActionKind,
    pub title: String,
    pub edits: Vec<Edit>,
    pub mends: Option<Diagnostic>,
    pub is_preferred: bool,
    /// Why it is not possible here. Then it has no edits.
    pub disabled: Option<String>,
}

impl Action {
    pub(super) fn new(kind: ActionKind, title: String, edits: Vec<Edit>) -> Self {
        Self {
            kind,
            title,
            edits,
            mends: None,
            is_preferred: false,
            disabled: None,
        }
    }
}

pub struct Request<'a> {
    pub script: &'a Script,
    pub options: &'a Options,
    pub style: Style,
    pub span: Span,
    /// The kinds that were asked for; `None` for whatever suits the place.
    pub only: Option<&'a [ActionKind]>,
}

pub struct Query<'a> {
    pub script: &'a Script,
    pub settings: &'a Settings,
    pub options: &'a Options,
    pub span: Span,
    /// The kinds that were asked for; `None` for whatever suits the selection.
    pub only: Option<&'a [ActionKind]>,
    /// The editor asks by itself, as it does after each move of the cursor.
    pub is_automatic: bool,
}

pub fn actions(request: &Request, world: &dyn Surroundings, cache: &mut Cache) -> Vec<Action> {
    let settings = Settings {
        style: request.style,
        ..Settings::default()
    };
    let query = Query {
        script: request.script,
        settings: &settings,
        options: request.options,
        span: request.span,
        only: request.only,
        is_automatic: false,
    };
    code_actions(&query, world, cache)
}

/// `cache` is for this function alone, as it checks with no limit on the diagnostics.
pub fn code_actions(request: &Query, world: &dyn Surroundings, cache: &mut Cache) -> Vec<Action> {
    let Query {
        script,
        options,
        span,
        ..
    } = *request;
    let wants = |kind| request.only.is_none_or(|only| only.contains(&kind));
    let asks = |kind| request.only.is_some_and(|only| only.contains(&kind));
    let mut found = lints::check(
        script,
        &Options {
            fixes: true,
            only: Some(span),
            limit: MAX_DIAGNOSTICS,
            ..options.clone()
        },
    );
    found.sort_by_key(|found| (found.severity, found.span.len()));

    let mut actions = Vec::new();
    for diagnostic in &found {
        actions.extend(
            mend(script, diagnostic, world)
                .into_iter()
                .map(|action| Action {
                    mends: Some(diagnostic.clone()),
                    ..action
                }),
        );
    }
    let is_about_versions = found.iter().any(|found| *found.lint == portability::LINT);
    let is_at_top = script.main().document.source().line_of(span.start) == 0;
    if asks(ActionKind::PinTarget)
        || (script.main().dialect.target == Target::Any && (is_about_versions || is_at_top))
    {
        let kind = if is_about_versions && !asks(ActionKind::PinTarget) {
            ActionKind::QuickFix
        } else {
            ActionKind::PinTarget
        };
        actions.extend(
            Target::ALL[1..]
                .iter()
                .rev()
                .filter_map(|target| pin(script, *target, kind)),
        );
    }
    if let Some(node) = refactor::selected(script, span) {
        actions.extend(refactor::extract(script, node));
        actions.extend(refactor::inline(script, node));
        actions.extend(refactor::reshape(script, node, request.settings.style));
    }
    actions.retain(|action| wants(action.kind));

    let exact = Options {
        limit: usize::MAX,
        every_occurrence: false,
        ..options.clone()
    };
    let mut before = None;
    actions.retain(|action| {
        let before =
            before.get_or_insert_with(|| Errors::of(&lints::check_cached(script, &exact, cache)));
        let after = world.reload(edited_document(&script.main().document, &action.edits));
        let is_comparable = after.main().dialect.target == script.main().dialect.target;
        let found = if is_comparable {
            lints::check_cached(&after, &exact, cache)
        } else {
            lints::check(&after, &exact)
        };
        !Errors::of(&found).exceed(before)
    });

    let has_safe_fix = found
        .iter()
        .any(|found| found.fixes.first().is_some_and(|fix| fix.is_safe));
    if asks(ActionKind::FixAll) || (has_safe_fix && wants(ActionKind::FixAll)) {
        actions.extend(fix_all(script, options, false).map(|(fixed, _)| {
            let whole = Span::new(0, script.main().document.source().len());
            Action::new(
                ActionKind::FixAll,
                "Apply all safe fixes in the file".into(),
                vec![Edit::replace(whole, fixed.main().document.source().text())],
            )
        }));
    }
    actions
}

fn mend(script: &Script, diagnostic: &Diagnostic, world: &dyn Surroundings) -> Vec<Action> {
    let quick = |title: String, edits| Action::new(ActionKind::QuickFix, title, edits);
    let node = script.node_at(diagnostic.span.start);
    let mut actions = Vec::new();
    if let (Some(name), Some(folder)) = (
        node.filter(|_| *diagnostic.lint == undefined_name::LINT),
        world.folder(),
    ) {
        let definers = world
            .documents()
            .into_iter()
            .filter(|(_, document)| definition::in_document(document, name).is_some());
        for path in definers
            .filter_map(|(path, _)| pathdiff::diff_paths(path, folder))
            .take(5)
        {
            // A line break in a file's name would end the comment.
            let path = path.to_string_lossy().replace('\\', "/");
            actions.extend((!path.contains(['\n', '\r'])).then(|| {
                quick(
                    format!("Use {path}"),
                    vec![insert::setting(script, &format!("uses {path}"))],
                )
            }));
        }
    }
    actions.extend(
        diagnostic
            .fixes
            .iter()
            .map(|fix| quick(fix.title.clone(), fix.edits.clone())),
    );
    if let Some(first) = actions.first_mut() {
        first.is_preferred = true;
    }
    if let Some(node) = node.filter(|_| diagnostic.lint.group.is_adjustable()) {
        let owner = node
            .ancestors()
            .find(|part| part.sort() == Some(Sort::Definition) && part.starts_line())
            .unwrap_or(node.root());
        let comment = insert::line_above(
            script,
            script.span(owner).start,
            &format!("# coachlang: allow({})", diagnostic.lint.code),
        );
        actions.push(quick(
            format!("Allow `{}` here", diagnostic.lint.code),
            vec![comment],
        ));
    }
    actions
}

fn pin(script: &Script, target: Target, kind: ActionKind) -> Option<Action> {
    let file = script.main();
    let keeps_meaning = (target == Target::V2001) == file.dialect.is_2001()
        || !file
            .roots()
            .flat_map(|root| root.descendants())
            .any(|node| crate::rewrite::from_2001::meaning(node).is_some());
    let written = file
        .messages()
        .flat_map(|message| message.pragmas.iter().map(move |pragma| (message, pragma)));
    let edit = match written
        .filter(|(_, pragma)| matches!(pragma.kind, PragmaKind::Target(_)))
        .last()
    {
        Some((message, pragma)) => {
            Edit::replace(pragma.span.in_file(script.base(message)), target.name())
        }
        None => insert::setting(script, &format!("target={target}")),
    };
    let is_possible = file
        .messages()
        .all(|message| message.accepted.meets(target.versions()) || file.dialect.refuses(message));
    (is_possible && keeps_meaning && target != file.dialect.target)
        .then(|| Action::new(kind, format!("Pin the target to {target}"), vec![edit]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::Alone;
    use crate::ide::fixture::{applied, at_cursor};
    use crate::lints::fixture::dedent;

    fn offered(fixture: &str) -> Vec<(String, String)> {
        let (script, offset) = at_cursor(fixture);
        let options = Options {
            every_occurrence: true,
            ..Options::default()
        };
        let request = Request {
            script: &script,
            options: &options,
            style: Style::default(),
            span: Span::at(offset),
            only: None,
        };
        actions(&request, &Alone, &mut Cache::default())
            .into_iter()
            .map(|action| (action.title, applied(&script, &action.edits)))
            .collect()
    }

    #[track_caller]
    fn check(title: &str, before: &str, after: &str) {
        let all = offered(before);
        let (_, text) = all
            .iter()
            .find(|(other, _)| other.starts_with(title))
            .unwrap_or_else(|| panic!("{all:#?}"));
        assert_eq!(*text, dedent(after));
    }

    #[test]
    fn creates_a_missing_definition_above_the_comment() {
        check(
            "Define the region",
            "(say (delete all))\n# Why.\n(say (define (definec \"a\" (bpos \"B$0ox\"))))",
            "(say (delete all))\n(say (define (definer \"Box\" (arc (pt 0 0) 0 10 0 360))))\n# Why.\n(say (define (definec \"a\" (bpos \"Box\"))))",
        );
    }

    #[test]
    fn extracts_beside_the_definition_and_inlines_again() {
        let whole = "(define\n  (definer \"Area\" (null))\n  (definea \"a\" (pos (pt 1 2))))";
        let parted = "(define\n  (definer \"Area\" (null))\n  (definer \"Area2\" (pt 1 2))\n  (definea \"a\" (pos \"Area2\")))";
        check(
            "Extract into a named region",
            &whole.replace("1 2", "1$0 2"),
            parted,
        );
        check(
            "Inline",
            &parted.replace("2\")", "$02\")"),
            &parted.replace("(pos \"Area2\")", "(pos (pt 1 2))"),
        );
    }

    #[test]
    fn offers_nothing_that_the_target_would_garble() {
        let titles = |target: &str| {
            offered(&format!(
                "# coachlang: target={target}\n(advice (9 (tr$0ue) (do our {{1}} (mark {{2}}))))"
            ))
            .into_iter()
            .map(|(title, _)| title)
            .collect::<Vec<_>>()
        };
        assert_eq!(
            titles("11"),
            [
                "Extract into a named condition",
                "Expand the message over several lines"
            ]
        );
        assert_eq!(titles("19"), ["Expand the message over several lines"]);
    }

    #[test]
    fn pins_allows_collapses_and_fixes_all() {
        let text = "(define (definer \"Very$0LongName\" (null)))";
        let plain = text.replace("$0", "");
        check(
            "Pin the target to 11",
            text,
            &format!("# coachlang: target=11\n{plain}"),
        );
        check(
            "Allow `portability`",
            text,
            &format!("# coachlang: allow(portability)\n{plain}"),
        );
        assert!(!offered(text).iter().any(|(title, _)| title.ends_with("19")));
        check("Collapse", "(rule$0\n  (on all))", "(rule (on all))");
        check(
            "Apply all",
            "(RU$0LE (on all))\n(definea \"a\" (pass 7))",
            "(rule (on all))\n(define (definea \"a\" (pass {7})))",
        );
    }
}
