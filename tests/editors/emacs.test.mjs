import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { instructions } from "./manual.mjs";
import { folderWith, newUser, run, SCRIPT } from "./support.mjs";

const folder = folderWith({
  "a.clang": SCRIPT,
  "init.el": instructions("Emacs", "elisp")[0],
});
const env = newUser();
const emacs = (...args) =>
  run("emacs", ["--batch", "--load", "init.el", ...args], {
    cwd: folder,
    env,
    timeout: 120_000,
  });

emacs("--funcall", "clang-ts-mode-install-grammar");
const seen = JSON.parse(
  emacs("--load", path.join(import.meta.dirname, "emacs-session.el")),
);

test("highlighting", () => {
  assert.deepEqual(seen.faces, [
    "font-lock-keyword-face",
    "font-lock-type-face",
    "font-lock-builtin-face",
    "font-lock-number-face",
  ]);
});

test("a diagnostic", () => {
  assert.match(seen.diagnostic, /`bowner` takes a set of players/);
});

test("a jump", () => {
  assert.equal(seen.line, 2);
});
