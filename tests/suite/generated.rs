//! Files that are made from the vocabulary, the lints or the grammar's queries. Each test fails
//! if its file is stale; with `UPDATE=1` it writes the file.

use coachlang_core::language::{Form, Sort, Word};
use coachlang_core::lints::{self, Group};
use coachlang_core::print::markdown::Page;
use coachlang_core::settings::keys::{LAYOUT, LINE_WIDTH, LINTS, MIRROR, PLAYERS, TARGET};
use serde_json::{Value, json};

use crate::support::repository;

#[track_caller]
fn expect_file(path: &str, content: &str) {
    let path = repository().join(path);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
    }
    assert!(
        std::fs::read_to_string(&path).is_ok_and(|found| found == content),
        "{} is stale; run `UPDATE=1 cargo test generated`",
        path.display()
    );
}

#[track_caller]
fn expect_json(path: &str, value: Value) {
    expect_file(
        path,
        &(serde_json::to_string_pretty(&value).unwrap() + "\n"),
    );
}

fn heads(categories: &[Sort]) -> Vec<&'static str> {
    let is_head = |word: &Word| {
        word.forms()
            .iter()
            .any(|form| categories.contains(&form.info().category))
    };
    Word::all().filter(is_head).map(Word::text).collect()
}

fn plain(roles: &[Sort]) -> Vec<&'static str> {
    Word::all()
        .filter(|word| roles.contains(&word.role()))
        .map(Word::text)
        .collect()
}

const STRUCTURE: &[Sort] = &[
    Sort::Command,
    Sort::Message,
    Sort::Definition,
    Sort::Switch,
    Sort::Version,
    Sort::Directive,
];
const BUILTINS: &[Sort] = &[Sort::Condition, Sort::Action, Sort::Region, Sort::Point];
const CONSTANTS: &[Sort] = &[
    Sort::Team,
    Sort::Mode,
    Sort::Counter,
    Sort::Side,
    Sort::Ball,
    Sort::All,
];

#[test]
fn the_grammars_keywords() {
    expect_json(
        "tree-sitter-clang/keywords.json",
        json!({
            "message": heads(&[Sort::Message]), "definition": heads(&[Sort::Definition]), "switch": heads(&[Sort::Switch]),
            "version": heads(&[Sort::Version]), "condition": heads(&[Sort::Condition]), "directive": heads(&[Sort::Directive]),
            "action": heads(&[Sort::Action]), "region": heads(&[Sort::Region]), "point": heads(&[Sort::Point]),
            "team": plain(&[Sort::Team]), "play_mode": plain(&[Sort::Mode]), "counter": plain(&[Sort::Counter]),
            "rule_kind": plain(&[Sort::RuleKind]), "constant": plain(&[Sort::Side, Sort::Ball, Sort::All]),
        }),
    );
    let scanner =
        std::fs::read_to_string(repository().join("tree-sitter-clang/src/scanner.c")).unwrap();
    for head in heads(&[Sort::Command, Sort::Message]) {
        assert!(
            scanner.contains(&format!("\"{head}\""))
                && scanner.contains(&format!("case '{}'", &head[..1])),
            "the scanner lacks {head}"
        );
    }
}

#[test]
fn the_textmate_grammar() {
    let words = |words: Vec<&str>, name: &str| json!({"match": format!("\\b({})\\b", words.join("|")), "name": format!("{name}.clang")});
    let defined =
        json!({"1": {"name": "keyword.control.clang"}, "2": {"name": "entity.name.type.clang"}});
    expect_json(
        "editors/vscode/syntaxes/clang.tmLanguage.json",
        json!({
            "name": "CLang",
            "scopeName": "source.clang",
            "patterns": [
                {"match": "#.*", "name": "comment.line.number-sign.clang"},
                {"match": format!("\\b({})\\s+(\"[^\"]*\"|\\w+)", heads(&[Sort::Definition]).join("|")), "captures": defined},
                {"match": "\"[^\"]*\"?", "name": "string.quoted.double.clang"},
                words([heads(STRUCTURE), plain(&[Sort::RuleKind])].concat(), "keyword.control"),
                words(heads(BUILTINS), "support.function"),
                words(plain(CONSTANTS), "constant.language"),
                {"match": "\\b[pdcs]+\\b", "name": "constant.language.clang"},
                {"match": "[A-Za-z_]\\w*", "name": "variable.other.clang"},
                {"match": "[+-]?(\\d*\\.\\d+|\\d+)([eE][+-]?\\d+)?", "name": "constant.numeric.clang"},
                {"match": "[<>]=?|[=!]=|[-+*/]", "name": "keyword.operator.clang"},
            ],
        }),
    );
}

#[test]
fn the_vim_syntax() {
    let groups = [
        (
            "Keyword",
            [heads(STRUCTURE), plain(&[Sort::RuleKind])].concat(),
        ),
        ("Function", heads(BUILTINS)),
        ("Constant", plain(CONSTANTS)),
    ];
    let keywords = groups
        .iter()
        .map(|(group, words)| format!("syntax keyword clang{group} {}\n", words.join(" ")));
    let links = [
        "Keyword", "Function", "Constant", "Number", "String", "Comment",
    ]
    .map(|group| format!("highlight default link clang{group} {group}\n"));
    let patterns = "syntax match clangNumber /[-+]\\?\\(\\d*\\.\\d\\+\\|\\<\\d\\+\\)\\([eE][-+]\\?\\d\\+\\)\\?/\nsyntax match clangString /\"[^\"]*\"\\?/\nsyntax match clangComment /#.*/\n";
    let header = "\" Generated from the vocabulary. It serves where the tree-sitter parser cannot be built.\n";
    expect_file(
        "editors/nvim/syntax/clang.vim",
        &format!(
            "{header}{}{patterns}{}let b:current_syntax = 'clang'\n",
            keywords.collect::<String>(),
            links.concat()
        ),
    );
}

#[test]
fn the_settings_schema() {
    let levels = lints::all()
        .filter(|lint| lint.group.is_adjustable())
        .map(|lint| {
            (
                lint.code.to_owned(),
                json!({"description": lint.what, "$ref": "#/definitions/level"}),
            )
        });
    let numbers = TARGET
        .values
        .iter()
        .filter_map(|name| name.parse::<u32>().ok());
    let names = TARGET.values.iter().map(|name| json!(name));
    let targets: Vec<_> = names.chain(numbers.map(Value::from)).collect();
    let names = PLAYERS.values.iter().map(|name| json!(name));
    let players: Vec<_> = names.chain([7, 8].map(Value::from)).collect();
    let shirt = json!({"type": "integer", "minimum": 1, "maximum": 11});
    let pair =
        json!({"type": "array", "items": shirt, "minItems": 2, "maxItems": 2, "uniqueItems": true});
    expect_json(
        "editors/vscode/coachlang.schema.json",
        json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "coachlang.toml",
            "type": "object",
            "additionalProperties": false,
            "definitions": {"level": {"enum": ["error", "warning", "hint", "off", "deny", "warn", "allow"]}},
            "properties": {
                TARGET.name: {"description": TARGET.doc, "enum": targets, "default": "any"},
                PLAYERS.name: {"description": PLAYERS.doc, "enum": players},
                LAYOUT.name: {"description": LAYOUT.doc, "enum": LAYOUT.values, "default": "keep"},
                LINE_WIDTH.name: {"description": LINE_WIDTH.doc, "type": "integer", "minimum": 20, "maximum": 10000, "default": 100},
                MIRROR.name: {"description": MIRROR.doc, "type": "array", "items": pair, "default": []},
                LINTS.name: {"description": LINTS.doc, "type": "object", "additionalProperties": false, "properties": serde_json::Map::from_iter(levels)},
            },
        }),
    );
}

#[test]
fn the_editors_queries() {
    // Helix has other names for some captures, and no folds.
    let helix_names = [
        ("@number.float", "@constant.numeric.float"),
        ("@number", "@constant.numeric.integer"),
        ("@indent.begin", "@indent"),
        ("@function.outer", "@function.around"),
        ("@function.inner", "@function.inside"),
        ("@class.outer", "@class.around"),
        ("@class.inner", "@class.inside"),
        ("@parameter.inner", "@parameter.inside"),
        ("@comment.outer", "@comment.around"),
        ("@local.definition", "@local.definition.variable"),
        ("@property", "@variable.other.member"),
    ];
    for name in [
        "highlights",
        "folds",
        "indents",
        "locals",
        "tags",
        "textobjects",
    ] {
        let source = std::fs::read_to_string(
            repository().join(format!("tree-sitter-clang/queries/{name}.scm")),
        )
        .unwrap();
        let copy = format!("; Generated from tree-sitter-clang/queries/{name}.scm.\n\n{source}");
        if name != "tags" {
            expect_file(&format!("editors/nvim/queries/clang/{name}.scm"), &copy);
        }
        if name != "folds" {
            let renamed = helix_names
                .iter()
                .fold(copy, |text, (ours, theirs)| text.replace(ours, theirs));
            expect_file(&format!("editors/helix/queries/clang/{name}.scm"), &renamed);
        }
    }
}

const GENERATED: &str = "<!-- Generated by `UPDATE=1 cargo test generated`. -->";

#[test]
fn the_language_reference() {
    let mut page = Page::new(true);
    page.prose(GENERATED).prose("# Language reference").prose("Every form of CLang. `…` means one or more. [CLang and the servers](clang.md) has the tokens, the limits and what a script means.");
    let sections: [(&str, &[Sort]); 9] = [
        (
            "Messages",
            &[Sort::Command, Sort::Message, Sort::Version, Sort::Switch],
        ),
        ("Definitions", &[Sort::Definition]),
        ("Rules", &[Sort::Rule, Sort::Ids]),
        (
            "Tokens of advice and info",
            &[Sort::Token, Sort::UntimedToken],
        ),
        ("Conditions", &[Sort::Condition]),
        ("Directives", &[Sort::Directive]),
        ("Actions", &[Sort::Action]),
        ("Regions and points", &[Sort::Region, Sort::Point]),
        ("Sets", &[Sort::Players, Sort::Moves]),
    ];
    for (title, categories) in sections {
        let forms = Form::ALL
            .iter()
            .map(|form| form.info())
            .filter(|info| categories.contains(&info.category));
        let rows = forms.map(|info| {
            format!(
                "\n| `{}` | {} | {} | `{}` |",
                info.signature(),
                info.doc,
                info.availability(),
                info.example
            )
        });
        page.prose(format!("## {title}")).prose(format!(
            "| form | meaning | versions | example |\n| --- | --- | --- | --- |{}",
            rows.collect::<String>()
        ));
    }
    let rows = Word::all().filter_map(|word| {
        Some(format!(
            "\n| `{}` | {} | {} |",
            word.text(),
            word.role().noun(),
            word.doc()?.0
        ))
    });
    page.prose("## Other words").prose(format!(
        "| word | role | meaning |\n| --- | --- | --- |{}",
        rows.collect::<String>()
    ));
    expect_file("docs/language.md", &(page.finish() + "\n"));
}

#[test]
fn the_diagnostics_reference() {
    let mut page = Page::new(true);
    page.prose(GENERATED).prose("# Diagnostics").prose("`coachlang explain CODE` prints each entry. [Settings](settings.md) says how to change a level.");
    let of = |group| lints::all().filter(move |lint| lint.group == group);
    let rows = Group::ALL.map(|group| {
        let codes: Vec<_> = of(group)
            .map(|lint| format!("[`{0}`](#{0})", lint.code))
            .collect();
        format!(
            "\n| `{}` | {} | {} |",
            group.name(),
            group.meaning(),
            codes.join(", ")
        )
    });
    page.prose(format!(
        "| group | meaning | codes |\n| --- | --- | --- |{}",
        rows.concat()
    ));
    for lint in Group::ALL.into_iter().flat_map(of) {
        lint.explain(page.prose(format!("## {}", lint.code)));
    }
    expect_file("docs/diagnostics.md", &(page.finish() + "\n"));
}
