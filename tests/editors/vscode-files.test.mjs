import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Code } from "./code-server.mjs";
import { eventually, folderWith } from "./support.mjs";

const REGIONS = '(define (definer "Box" (rec (pt 36 -20) (pt 52 20))))\n';
const user = (used) => `# coachlang: uses ${used}
(define (definerule Shoot direc ((bpos "Box") (do our {9} (shoot)))))
(rule (on Shoot))
`;

const folder = folderWith({
  "doomed.clang": REGIONS,
  "first.clang": user("doomed.clang"),
  "moving.clang": REGIONS,
  "second.clang": user("moving.clang"),
  "unopened.clang": user("moving.clang"),
  "typed.clang": REGIONS,
  "third.clang": user("typed.clang"),
  "base.clang": REGIONS,
  "closed.clang": user("base.clang"),
});
const onDisk = (name) => readFileSync(path.join(folder, name), "utf8");

let code, page;
before(async () => {
  code = await Code.start(folder, { "explorer.confirmDelete": false });
  page = code.page;
});
afterEach((context) => code.keepIfFailed(context));
after(() => code?.stop());

const shows = (pattern) =>
  eventually(async () => assert.match(await code.text(), pattern));

/** Opens a used file and then its user, so that the first is open out of sight. */
async function openBoth(used, name) {
  await code.open(used);
  await page.getByText("Target: any").waitFor();
  await code.open(name);
}

/** Chooses from a file's menu in the Explorer, which does not show its tab. */
async function inExplorer(name, item) {
  await page
    .locator(".explorer-item", { hasText: name })
    .click({ button: "right" });
  const row = page.getByRole("menuitem", { name: item });
  await row.hover();
  await page.keyboard.press("Enter");
}

async function renameBox(name) {
  await code.goTo(2, 42);
  await page.keyboard.press("F2");
  await page.locator(".rename-input").fill(name);
  await page.keyboard.press("Enter");
  await shows(new RegExp(`bpos "${name}"`));
}

async function hasProblem(text) {
  await code.command("Problems: Focus on Problems View");
  await page
    .locator(".markers-panel .monaco-list-row", { hasText: text })
    .waitFor();
}

test("a used file that is deleted out of sight is missing, and stays deleted", async () => {
  await openBoth("doomed.clang", "first.clang");
  await inExplorer("doomed.clang", "Delete");
  await hasProblem("cannot read `doomed.clang`");
  await code.command("CLang: Restart Server");
  await code.command("CLang: Show Log");
  await page.locator(".panel .view-line", { hasText: /scripts=8/ }).waitFor();
  await hasProblem("cannot read `doomed.clang`");
  await renameBox("Area");
  await code.command("File: Save All");
  await eventually(() => assert.match(onDisk("first.clang"), /Area/));
  assert.equal(existsSync(path.join(folder, "doomed.clang")), false);
});

test("moving a used file mends its users, and the old name stays gone", async () => {
  await openBoth("moving.clang", "second.clang");
  await inExplorer("moving.clang", "Rename");
  await page.locator(".explorer-item input").fill("lib/moved.clang");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "OK" }).click();
  for (const name of ["moved.clang", "unopened.clang"]) {
    await page.locator(".tab", { hasText: name }).waitFor();
  }
  await page.locator(".explorer-item", { hasText: /^lib$/ }).waitFor();
  await page.locator(".tab", { hasText: "second.clang" }).click();
  await shows(/uses lib\/moved\.clang/);
  await renameBox("Zone");
  await code.command("File: Save All");
  await eventually(() => {
    const expected = user("lib/moved.clang").replace("Box", "Zone");
    assert.equal(onDisk("unopened.clang"), expected);
    assert.equal(onDisk("lib/moved.clang"), REGIONS.replace("Box", "Zone"));
  });
  assert.equal(existsSync(path.join(folder, "moving.clang")), false);
});

test("what was typed into a file outlives its deletion", async () => {
  await code.open("typed.clang");
  await code.goTo(2, 1);
  await page.keyboard.type("# unsaved ");
  await code.open("third.clang");
  rmSync(path.join(folder, "typed.clang"));
  await hasProblem("cannot read `typed.clang`");
  await page.locator(".tab", { hasText: "typed.clang" }).click();
  await shows(/# unsaved/);
  await page.keyboard.press("Control+s");
  await eventually(() =>
    assert.equal(onDisk("typed.clang"), `${REGIONS}# unsaved `),
  );
  await page
    .locator(".markers-panel .monaco-list-row", { hasText: "typed.clang" })
    .waitFor({ state: "detached" });
});

test("a closed file that an edit breaks shows its problem", async () => {
  await code.open("base.clang");
  await code.goTo(1, 19);
  await page.keyboard.type("Big");
  await hasProblem("closed.clang");
});

test("the server's log is in Show Log", async () => {
  await code.command("CLang: Show Log");
  await page
    .locator(".panel .view-line", { hasText: /indexed\sscripts=8/ })
    .waitFor();
});
