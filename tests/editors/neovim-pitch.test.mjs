import { cpSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { checkout, folderWith, newUser } from "./support.mjs";
import { Terminal } from "./terminal.mjs";

/** A Neovim of the test's own, on the example, once the server has attached. */
async function neovim(context, word = "uses") {
  const folder = folderWith({});
  cpSync(path.join(checkout, "examples", "4-3-3"), folder, { recursive: true });
  const commands = [
    `set runtimepath^=${path.join(checkout, "editors", "nvim")}`,
    "autocmd LspAttach * set statusline=attached",
  ];
  const flags = commands.flatMap((command) => ["--cmd", command]);
  const nvim = new Terminal(
    ["nvim", ...flags, `+call search("${word}")`, "team.clang"],
    folder,
    newUser(),
  );
  context.after(() => nvim.close());
  await nvim.shows(/^attached/m);
  return nvim;
}

test(":ClangPitch takes a situation, and keys move the ball", async (context) => {
  const nvim = await neovim(context, "shoot");
  nvim.enter(":ClangPitch --ball -20,10 --owner=our:7 --score 0:0");
  await nvim.shows(/line 26: fails[^]*shoot to \(52.5, 0\) \(not told now\)/);
  nvim.press("C-w", "l");
  nvim.type("12Lkkh");
  await nvim.shows(/line 26: holds[^]*Drawn for the ball at \(39, 8\)/);
  nvim.keep("neovim-pitch-situation.ansi");
});

test(":ClangPitch takes a cycle of a match, and says what is wrong with a flag", async (context) => {
  const nvim = await neovim(context);
  nvim.enter(":ClangPitch --ball 20");
  await nvim.shows(/write it as in `--ball -20,10`/);
  nvim.enter(":ClangPitch --mode corner");
  await nvim.shows(/write a play mode, such as `ck_our`/);
  nvim.enter(
    ":ClangPitch --match match.rcg.gz --cycle 100 --team Red --ball 1,2",
  );
  await nvim.shows(/\[10\][^]*Drawn for the ball at \(1, 2\)/);
});

test(":ClangBuild opens the lines to send, or lists the errors", async (context) => {
  const nvim = await neovim(context);
  nvim.enter(":ClangBuild 11");
  await nvim.shows(/^\(say \(define \(definerule Lead /m);
  nvim.enter(":close | $put ='(rule (on Nobody))' | ClangBuild");
  await nvim.shows(/team.clang\|\d+ col 11.* error\|.*Nobody/);
});
