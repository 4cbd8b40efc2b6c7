/**
 * @file CLang, the RoboCup 2D soccer coach language, in all its versions
 * @license MIT
 *
 * A list takes its node name from its head and takes any arguments, and its
 * closing bracket is optional. So every text parses without an ERROR node, and
 * a half-typed message cannot damage its neighbours.
 */

/// <reference types="tree-sitter-cli/dsl" />
// @ts-check

const keywords = require("./keywords.json");

/** No-break, zero-width and other spaces that the server does not know. */
const ODD_SPACE =
  "\\u000B\\u000C\\u0085\\u00A0\\u2000-\\u200D\\u2028\\u2029\\u202F\\u2060\\u3000\\uFEFF";
const CURLY_QUOTE = "\\u201C\\u201D\\u201E";
const LETTER = "A-Za-z_\\u00C0-\\u1FFF\\u3040-\\uD7FF\\uFFFD";

const BLOCK_LINE = /([^*\r\n]|\*+[^*/\r\n])*/;
const BLOCK_LINES = /([^*/]|\*+[^*/]|\/+[^*/])*/;

/** Arguments spelt out before a `repeat`, which costs two reductions each. */
const UNROLLED_ARGUMENTS = 5;

const RUN_LENGTH = 16;

/**
 * @param {RuleOrLiteral} item
 * @param {number} most
 * @returns {RuleOrLiteral}
 */
function upTo(item, most) {
  return most === 1 ? item : seq(item, optional(upTo(item, most - 1)));
}

/**
 * @param {RuleOrLiteral} item
 * @param {number} unrolled
 * @returns {Rule}
 */
function several(item, unrolled = UNROLLED_ARGUMENTS) {
  return unrolled === 0
    ? repeat(item)
    : optional(seq(item, several(item, unrolled - 1)));
}

/**
 * @param {string[]} words
 * @returns {Rule}
 */
function head(words) {
  return field("keyword", words.length > 1 ? choice(...words) : words[0]);
}

/**
 * @param {RuleOrLiteral[]} parts
 * @returns {Rule}
 */
function closable(...parts) {
  return prec.right(seq(...parts, optional(")")));
}

/**
 * @param {GrammarSymbols<string>} $
 * @param {RuleOrLiteral[]} start
 * @returns {Rule}
 */
function form($, ...start) {
  return closable("(", ...start, several($._argument));
}

/**
 * @param {GrammarSymbols<string>} $
 * @param {RuleOrLiteral} open
 * @returns {Rule}
 */
function command($, open) {
  const rest = several($._argument);
  const message = optional($._no_message);
  // Each longer start of `hear` takes over from the one before.
  const starts = [
    [],
    [$.integer],
    [$.integer, $.constant],
    [$.integer, $.constant, $.integer, message],
  ];
  return choice(
    closable(open, head(["say"]), message, rest),
    ...starts.map((start, length) =>
      prec.right(
        length,
        seq(open, head(["hear"]), ...start, rest, optional(")")),
      ),
    ),
  );
}

/**
 * @param {GrammarSymbols<string>} $
 * @param {RuleOrLiteral} open
 * @returns {Rule}
 */
function message($, open) {
  return closable(open, head(keywords.message), several($._argument));
}

module.exports = grammar({
  name: "clang",

  externals: ($) => [$._message_open, $._nul, $._no_message],

  extras: ($) => [/[ \t\r\n]/, $.comment, $.foreign_comment, $.odd_space],

  inline: ($) => [$._atom, $._other_atom, $._other_list],

  word: ($) => $.identifier,

  rules: {
    source_file: ($) => repeat($._run),

    // A reparse reuses a run whole, but takes a `repeat` apart item by item.
    _run: ($) => prec.right(upTo($._top_item, RUN_LENGTH)),

    _top_item: ($) =>
      choice(
        alias($._top_command, $.command),
        alias($._top_message, $.message),
        $._argument,
        alias(")", $.stray_bracket),
      ),

    _top_command: ($) => command($, alias($._message_open, "(")),
    _top_message: ($) => message($, alias($._message_open, "(")),

    _argument: ($) =>
      choice($._atom, $._other_list, $.condition, $.point, $.stray_bracket),

    _atom: ($) => choice($._other_atom, $.string, $.integer, $.counter),

    _other_atom: ($) =>
      choice(
        $.team,
        $.play_mode,
        $.rule_kind,
        $.constant,
        $.identifier,
        $.real,
        $.operator,
        $.comparison,
        $.unknown,
        alias($._nul, $.unknown),
      ),

    _other_list: ($) =>
      choice(
        $.command,
        $.message,
        $.definition,
        $.switch,
        $.version,
        $.token,
        $.rule,
        $.directive,
        $.action,
        $.region,
        $.set,
        $.list,
      ),

    command: ($) => command($, "("),

    message: ($) => message($, "("),

    definition: ($) =>
      choice(
        prec(
          1,
          form(
            $,
            head(keywords.definition),
            field("name", choice($.string, $.identifier)),
          ),
        ),
        form($, head(keywords.definition)),
      ),

    switch: ($) => form($, head(keywords.switch)),

    version: ($) => form($, head(keywords.version)),

    token: ($) =>
      choice(form($, $.integer), prec(1, seq("(", head(["clear"]), ")"))),

    rule: ($) => form($, choice($.condition, $.string)),

    condition: ($) =>
      choice(
        form($, choice(head(keywords.condition), $.counter)),
        prec(1, form($, $.integer, $.comparison)),
      ),

    directive: ($) => form($, head(keywords.directive)),

    action: ($) => form($, head(keywords.action)),

    region: ($) => form($, head(keywords.region)),

    point: ($) => form($, choice(head(keywords.point), $.point)),

    list: ($) =>
      choice(
        form($, choice($._other_atom, $._other_list, $.stray_bracket)),
        closable("("),
      ),

    set: ($) => prec.right(seq("{", repeat($._atom), optional("}"))),

    stray_bracket: (_) => prec(-1, "}"),

    // Earlier tokens win ties, so these must come before `identifier`.
    team: (_) => token(choice(...keywords.team)),
    play_mode: (_) => token(choice(...keywords.play_mode)),
    counter: (_) => token(choice(...keywords.counter)),
    rule_kind: (_) => token(choice(...keywords.rule_kind)),
    constant: (_) => token(choice(...keywords.constant)),

    // Wider than the server's names, so that a wrong name is one token.
    identifier: (_) =>
      new RegExp(`[${LETTER}][${LETTER}0-9]*(-[${LETTER}][${LETTER}0-9]*)*`),

    integer: (_) => /[+-]?[0-9]+/,
    real: (_) =>
      /[+-]?([0-9]*\.[0-9]+([eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+)/,

    // An unclosed string ends at its line.
    string: (_) =>
      token(
        choice(
          /"[^"\u201C\u201D\r\n]*(\u201D|(\u201C[^"\r\n]*)?"?)/,
          new RegExp(
            `[${CURLY_QUOTE}][^"${CURLY_QUOTE}\\r\\n]*["${CURLY_QUOTE}]?`,
          ),
          /['\u2018\u2019][^'\u2018\u2019"()\r\n]*['\u2018\u2019]/,
        ),
      ),

    operator: (_) => /[-+*/]/,
    comparison: (_) => /[<>]=?|[=!]=/,

    comment: (_) => /#[^\r\n]*/,
    // A block that is not closed before the next one opens ends with its first
    // line. So no text is searched twice for a closer.
    foreign_comment: (_) =>
      token(
        choice(
          /(;|\/\/)[^\r\n]*/,
          seq("/*", BLOCK_LINE, /\**/),
          seq("/*", choice(BLOCK_LINE, BLOCK_LINES), /\*+\//),
        ),
      ),
    odd_space: (_) => new RegExp(`[${ODD_SPACE}]+`),
    unknown: (_) => /[^ \t\r\n(){}]|=[<>]|<>|&&|\|\|/,
  },
});
