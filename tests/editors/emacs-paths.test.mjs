import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { instructions } from "./manual.mjs";
import { folderWith, newUser, run, SCRIPT } from "./support.mjs";

const env = newUser();
const init = path.join(
  folderWith({ "init.el": instructions("Emacs", "elisp")[0] }),
  "init.el",
);
const emacs = (args, more) =>
  run("emacs", ["--batch", "--load", init, ...args], {
    env: { ...env, ...more },
    timeout: 120_000,
  });
emacs(["--funcall", "clang-ts-mode-install-grammar"]);

const [, definition, ...rest] = SCRIPT.split("\n");

for (const [team, name] of [
  ["team", "50%.clang"],
  ["100% [1]", "a.clang"],
]) {
  test(`a diagnostic and a jump in ${team}/${name}`, () => {
    const folder = folderWith({
      [`${team}/5%.clang`]: definition,
      [`${team}/${name}`]: ["# coachlang: uses 5%.clang", ...rest].join("\n"),
    });
    const session = path.join(import.meta.dirname, "emacs-paths.el");
    const seen = JSON.parse(
      emacs(["--load", session], { SCRIPT: path.join(folder, team, name) }),
    );
    assert.match(seen.diagnostic, /`bowner` takes a set of players/);
    assert.equal(seen.file, "5%.clang");
  });
}
