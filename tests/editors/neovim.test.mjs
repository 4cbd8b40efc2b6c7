import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { instructions } from "./manual.mjs";
import {
  commitCheckout,
  eventually,
  folderWith,
  newUser,
  run,
  SCRIPT,
} from "./support.mjs";
import { Terminal } from "./terminal.mjs";

function configured(init) {
  const env = newUser();
  mkdirSync(path.join(env.HOME, ".config", "nvim"), { recursive: true });
  writeFileSync(path.join(env.HOME, ".config", "nvim", "init.lua"), init);
  return env;
}

const [plain, , withPack] = instructions("Neovim", "lua");
const folder = folderWith({ "a.clang": SCRIPT });
const nvim = new Terminal(["nvim", "a.clang"], folder, configured(plain));
after(() => nvim.close());

async function saved(check) {
  await eventually(() => {
    nvim.enter(":write");
    check(readFileSync(path.join(folder, "a.clang"), "utf8"));
  });
}

test("a diagnostic, with no set-up call", async () => {
  await nvim.shows(/E +\(define \(definerule/);
  nvim.type("]d");
  nvim.press("C-w", "d");
  await nvim.shows(/`bowner` takes a set of players/);
  nvim.keep("neovim-diagnostic.ansi");
});

test("a quick fix", async () => {
  nvim.type("gra");
  await nvim.shows(/1: Write `\{9\}`/);
  nvim.enter("1");
  await nvim.shows(/bowner our \{9\}/);
});

test("tree-sitter highlighting, which knows a region's name", async () => {
  await eventually(async () => {
    nvim.enter(
      ":lua =vim.tbl_map(function(c) return c.capture end, vim.treesitter.get_captures_at_pos(0, 2, 47))",
    );
    await nvim.shows(/^\{.*\}$/m);
    assert.match(nvim.coloured(), /"string", "type"/);
  });
});

test("a hover with its picture, and a jump", async () => {
  nvim.type("3G0fBK");
  await nvim.shows(/Where we shoot from[^]*Where we shoot from[^]*▒▒▒/);
  nvim.keep("neovim-hover.ansi");
  nvim.press("C-]");
  await nvim.shows(/ 2,18 /);
});

test("rename and formatting", async () => {
  nvim.type("grn");
  await nvim.shows(/New Name: Box/);
  nvim.enter("18");
  await nvim.shows(/bpos "Box18"/);
  nvim.type("gggqG");
  await saved((text) =>
    assert.equal(
      text,
      SCRIPT.replaceAll("Box", "Box18")
        .replace("our 9", "our {9}")
        .replace("rule   ", "rule "),
    ),
  );
});

test("completion and indentation", async () => {
  nvim.type("Go(define");
  nvim.press("Enter");
  nvim.type('(definec "a" (playm ck_');
  nvim.press("C-x", "C-o");
  await nvim.shows(/ck_our[^]*ck_opp/);
  nvim.press("C-y");
  nvim.type(")))");
  nvim.press("Escape");
  await nvim.shows(/^(?![^]*-- INSERT)/);
  await saved((text) =>
    assert.ok(
      text.endsWith('(define\n  (definec "a" (playm ck_our)))\n'),
      text,
    ),
  );
});

test("one form of several is chosen, and a rule is mirrored", async () => {
  nvim.type('Go(define (definer "Left" (pt');
  nvim.press("C-x", "C-o");
  await nvim.shows(/pt x y[^]*pt ball[^]*pt team player[^]*pt dx dy origin/);
  nvim.keep("neovim-pt.ansi");
  nvim.press("C-n", "C-y");
  await nvim.shows(/"Left" \(pt ball\)$/m);
  nvim.press("Escape");
  await nvim.shows(/^(?![^]*-- INSERT)/);
  nvim.enter(":s/pt ball/pt 1 2))/");
  nvim.type("0fLgra");
  await nvim.shows(/Mirror the region "Left" as "Right"/);
  nvim.enter(nvim.tmux("capture-pane", "-p").match(/(\d+): Mirror/)[1]);
  await nvim.shows(/definer "Right" \(pt 1 -2\)/);
});

test(":ClangPitch follows the cursor", async () => {
  nvim.enter(":2 | ClangPitch");
  await nvim.shows(/region "Box18"[^]*▒▒▒/);
  nvim.type("j");
  await nvim.shows(/rule Finish[^]*9 shoot/);
  nvim.keep("neovim-pitch.ansi");
});

test("the help page and :checkhealth", async () => {
  nvim.enter(":only | help :ClangPitch");
  await nvim.shows(/Opens a split/);
  nvim.enter(":checkhealth coachlang");
  await nvim.shows(/OK coachlang \d[^]*OK the tree-sitter parser is loaded/);
});

test("vim.pack, a file named .clang, and a missing server", () => {
  const env = {
    ...configured(
      withPack
        .replace("COACHLANG_GIT_URL", commitCheckout())
        .replace("})\n", "}, { confirm = false })\n"),
    ),
    PATH: process.env.PATH,
  };
  const open = (name) =>
    run(
      "sh",
      [
        "-c",
        `nvim --headless ${name} -c 'echo "<" . &filetype . ">"' -c quit 2>&1`,
      ],
      { cwd: folder, env },
    );
  assert.match(open("a.clang"), /cargo install[^]*<clang>/);
  assert.match(open(".clang"), /<>/);
});
