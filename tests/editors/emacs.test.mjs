import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { FILES } from "./loop.mjs";
import { instructions } from "./manual.mjs";
import { folderWith, newUser, run, SCRIPT } from "./support.mjs";

const folder = folderWith({
  "équipe%20b/a.clang": `${SCRIPT}(define (definea "Go" (bto "Box" {pd})) (definea "To" (pass {Pd})))\n`,
  "équipe%20b/game.rcl": FILES["game.rcl"],
  "équipe%20b/init.el": instructions("Emacs", "elisp")[0],
});
const env = newUser();
const emacs = (args, more = {}) =>
  run("emacs", ["--batch", "--load", "init.el", ...args], {
    cwd: path.join(folder, "équipe%20b"),
    env: { ...env, ...more },
    timeout: 120_000,
  });
const session = (more) =>
  JSON.parse(
    emacs(["--load", path.join(import.meta.dirname, "emacs-session.el")], more),
  );

emacs(["--funcall", "clang-ts-mode-install-grammar"]);
const seen = session();

const FACES = [
  "font-lock-keyword-face",
  "font-lock-type-face",
  "font-lock-builtin-face",
  "font-lock-number-face",
  "font-lock-constant-face",
  "font-lock-variable-use-face",
];

test("highlighting", () => {
  assert.deepEqual(seen.faces, FACES);
});

test("highlighting with tree-sitter 0.26", () => {
  const library = process.env.TREE_SITTER_026;
  assert.ok(existsSync(library));
  assert.deepEqual(session({ LD_PRELOAD: library }).faces, FACES);
});

test("a diagnostic, though the path has an accent and a percent sign", () => {
  assert.match(seen.diagnostic, /`bowner` takes a set of players/);
});

test("a log shows what was refused", () => {
  assert.match(seen.log, /could_not_parse_say/);
});

test("a jump", () => {
  assert.equal(seen.line, 2);
});
