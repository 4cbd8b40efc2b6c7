import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { Board } from "./board.mjs";
import { newPage } from "./chromium.mjs";
import { instructions } from "./manual.mjs";
import {
  checkout,
  eventually,
  folderWith,
  newUser,
  run,
  screenshotPath,
} from "./support.mjs";
import { Terminal } from "./terminal.mjs";

const { browser, page } = await newPage({ width: 1200, height: 800 });
after(() => browser.close());
const board = new Board(page);

function example() {
  const folder = folderWith({});
  cpSync(path.join(checkout, "examples", "4-3-3"), folder, { recursive: true });
  const read = (name) => readFileSync(path.join(folder, name), "utf8");
  const has = (name, pattern) =>
    eventually(() => assert.match(read(name), pattern));
  return { folder, read, has };
}

async function keep(name) {
  if (screenshotPath(name)) {
    await page.screenshot({ path: screenshotPath(name) });
  }
}

const MOVED = /"OurBox" \(rec \(pt -52.5 -25\) \(pt -30 20.16\)\)/;
async function stretchOurBox() {
  await page.locator("#pitch text", { hasText: /OurBox$/ }).click();
  await board.drag(".handle", [-36, -20.16], [-30, -25]);
  await board.says("Moved a point in regions.clang");
}

test("with no editor, it works on the files on disk", async (context) => {
  const { folder, read, has } = example();
  const regions = read("regions.clang");
  const server = spawn("coachlang", ["board", "team.clang", "--no-open"], {
    cwd: folder,
    env: newUser(),
  });
  context.after(() => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  await page.goto(address);
  await board.setUp({ ball: [10, -20], owner: "our:9" });
  await board.holding(["Shape", "Wings", "Wings.1"]);

  await stretchOurBox();
  assert.match(read("regions.clang"), MOVED);
  await page.reload();
  await board.holding(["Shape", "Wings", "Wings.1"]);
  await board.button("Undo").click();
  await board.says("Undid a drag");
  assert.equal(read("regions.clang"), regions);

  await board.button("Save as test…").click();
  await page.getByLabel("The test's name").fill("from the board");
  await board.button("Add").click();
  await has("team.test.toml", /from the board/);
  run("coachlang", ["test"], { cwd: folder, env: newUser() });

  const team = `${read("team.clang")}(rule (off Wings))\n`;
  writeFileSync(path.join(folder, "team.clang"), team);
  await board.holding(["Shape"]);

  const choosing = page.waitForEvent("filechooser");
  await board.button("Load a match…").click();
  await (await choosing).setFiles(path.join(folder, "match.rcg.gz"));
  await page
    .getByLabel("Our team")
    .getByText("Red")
    .waitFor({ state: "attached" });
  await keep("browser-match.png");

  server.kill();
  await board.says("Coachlang has stopped");
});

test("from Neovim, it follows the buffer and edits there", async (context) => {
  const { folder, read, has } = example();
  const regions = read("regions.clang");
  const opener = folderWith({
    "xdg-open": '#!/bin/sh\necho "$1" > "$0.address"\n',
    "init.lua": instructions("Neovim", "lua")[0],
  });
  chmodSync(path.join(opener, "xdg-open"), 0o755);
  const env = newUser();
  const nvim = new Terminal(
    ["nvim", "-u", path.join(opener, "init.lua"), "team.clang"],
    folder,
    { ...env, PATH: `${opener}:${env.PATH}` },
  );
  context.after(() => nvim.close());
  const address = await eventually(() => {
    nvim.enter(":ClangBoard");
    return readFileSync(path.join(opener, "xdg-open.address"), "utf8").match(
      /http.+/,
    )[0];
  });
  await page.goto(address);
  await board.setUp({ ball: [10, -20], owner: "our:9" });
  await board.holding(["Shape", "Wings", "Wings.1"]);

  nvim.enter(":$put ='(rule (off Wings))'");
  await board.holding(["Shape"]);
  nvim.enter("/definerule Attack");
  await page.locator("#chosen", { hasText: "Attack" }).waitFor();
  await keep("browser-neovim.png");

  await stretchOurBox();
  await nvim.shows(MOVED);
  assert.equal(read("regions.clang"), regions);
  await board.button("Save").click();
  await has("regions.clang", MOVED);
  assert.doesNotMatch(read("team.clang"), /off Wings/);

  await board.button("Save as test…").click();
  await page.getByLabel("The test's name").fill("from the board");
  await board.button("Add").click();
  await has("team.test.toml", /\n\n\[\[test\]\]\nname = "from the board"/);
});
