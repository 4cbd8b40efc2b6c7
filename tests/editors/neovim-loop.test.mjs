import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { FILES } from "./loop.mjs";
import { instructions } from "./manual.mjs";
import { eventually, folderWith, newUser } from "./support.mjs";
import { Terminal } from "./terminal.mjs";

const env = newUser();
const init = path.join(env.HOME, "init.lua");
writeFileSync(init, instructions("Neovim", "lua")[0]);

/** A Neovim and a folder of the test's own, once the server has attached. */
async function start(context, name) {
  const folder = folderWith(FILES);
  const attached = "autocmd LspAttach * ++once set statusline=attached";
  const nvim = new Terminal(
    ["nvim", "-n", "-u", init, "--cmd", attached, name],
    folder,
    env,
  );
  context.after(() => nvim.close());
  await nvim.shows(/^attached/m);
  return { nvim, folder };
}

/** The escape code that colours a word. */
function colourOf(nvim, word) {
  const screen = nvim.coloured();
  return screen
    .slice(0, screen.indexOf(word))
    .match(/\[(38;[\d;]+|3\d|9\d)m/g)
    .at(-1);
}

test("lenses follow the script and what it uses, until the match is cleared", async (context) => {
  const { nvim } = await start(context, "team.clang");
  nvim.enter(":set termguicolors | ClangMatch");
  await nvim.shows(/1: game\.rcg/);
  nvim.enter("1");
  await nvim.shows(/1: Red \(left\)/);
  nvim.enter("1");
  await nvim.shows(/held 30% · first at 8\n.*Finish.*\n *never held\n.*Stall/);
  assert.equal(colourOf(nvim, "Stall"), colourOf(nvim, "99"));
  nvim.keep("neovim-lenses.ansi");

  nvim.enter(":%s/> 99/> 9/");
  await nvim.shows(/held 10% · first at 10\n.*Stall/);
  assert.notEqual(colourOf(nvim, "Stall"), colourOf(nvim, "hold"));
  nvim.enter(":split regions.clang | s/36/26/");
  await nvim.shows(/held 50% · first at 6\n.*Finish/);

  nvim.enter(":ClangMatch game.rcg Green");
  await nvim.shows(/no team `Green`; its teams are `Red` \(left\) and `Blue`/);
  nvim.enter(":ClangMatch game.rcg Blue");
  await nvim.shows(/never held\n.*Finish/);
  nvim.enter(":ClangMatch!");
  await nvim.shows(/^(?![^]*held)/);
});

test("a test fails as the script is typed, and follows a rename", async (context) => {
  const { nvim, folder } = await start(context, "team.clang");
  nvim.enter(":%s/> 99/> 100/");
  await eventually(() => {
    nvim.enter(":lua vim.diagnostic.setqflist()");
    assert.match(nvim.coloured(), /team\.test\.toml/);
  });
  nvim.enter(":cclose | edit team.test.toml");
  await nvim.shows(/E +holds = \["Stall"\]/);
  nvim.enter(":%s/100/101/");
  await nvim.shows(/^ *holds = \["Stall"\]/m);

  nvim.enter(":buffer team.clang");
  nvim.type("3G0fFgrn");
  await nvim.shows(/New Name: Finish/);
  nvim.enter("ing");
  await nvim.shows(/definerule Finishing/);
  await eventually(() => {
    nvim.enter(":wall");
    const tests = readFileSync(path.join(folder, "team.test.toml"), "utf8");
    assert.match(tests, /\["Finishing"\][^]*time = 101/);
  });
});

test("a log shows what was refused", async (context) => {
  const { nvim } = await start(context, "game.rcl");
  await nvim.shows(/E +0,2 +Recv Red_Coach/);
});
