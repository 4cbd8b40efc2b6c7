import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { TRY } from "./board.mjs";
import { Code } from "./code-server.mjs";
import { FILES } from "./loop.mjs";
import { eventually, folderWith } from "./support.mjs";

const folder = folderWith({ "README.txt": "" });
let code, page;
before(async () => {
  for (const name of ["match", "tests", "rename", "log"]) {
    mkdirSync(path.join(folder, name));
    for (const [file, text] of Object.entries(FILES)) {
      writeFileSync(path.join(folder, name, file), text);
    }
  }
  code = await Code.start(folder, { "testing.saveBeforeTest": false });
  page = code.page;
});
afterEach((context) => code.keepIfFailed(context));
after(() => code?.stop());

const row = (text) =>
  page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first();

function visit(file, line, column) {
  return eventually(async () => {
    const name = path.basename(file);
    await code.choose(`${path.join(folder, file)}:${line}:${column}`, name);
    await page.locator(".tab.active", { hasText: name }).first().waitFor(TRY);
    await page
      .locator(".monaco-breadcrumb-item")
      .getByText(path.dirname(file), { exact: true })
      .first()
      .waitFor(TRY);
    await page.getByText(`Ln ${line}, Col ${column}`).waitFor(TRY);
  });
}

const shows = (pattern) =>
  eventually(async () => assert.match(await code.text(), pattern));

/** Changes a word of the script that is shown, and leaves that unsaved. */
function retype(word, typed) {
  const text = FILES["team.clang"].replace(word, typed);
  return eventually(async () => {
    await code.replaceText(text);
    await eventually(async () => assert.equal(await code.text(), text), 4);
  });
}

function hasLenses(expected) {
  return eventually(async () => {
    const lenses = page.locator(".codelens-decoration:visible");
    const placed = await lenses.evaluateAll((all) =>
      all.map((lens) => [lens.offsetTop, lens.textContent]),
    );
    const titles = placed.sort(([a], [b]) => a - b).map(([, title]) => title);
    assert.deepEqual(
      titles.map((title) => title.replaceAll("\u00a0", " ")),
      expected,
    );
  });
}

function dims(expected) {
  return eventually(async () => {
    const words = page.locator(".view-line span span");
    const dimmed = await words.evaluateAll((all) =>
      all
        .filter((word) => word.computedStyleMap().get("opacity").value < 0.5)
        .map((word) => word.textContent),
    );
    assert.deepEqual(dimmed.join("").match(/Finish|Stall/g) ?? [], expected);
  });
}

async function hasDiagnostic(text) {
  await code.command("Problems: Focus on Problems View");
  await page
    .locator(".markers-panel .monaco-list-row", { hasText: text })
    .first()
    .waitFor();
}

test("one match serves the lenses and the board, and outlives the server", async () => {
  await visit("match/team.clang", 1, 1);
  await page.getByText("Target: any").waitFor();
  await eventually(async () => {
    await code.command("CLang: Choose a Match");
    await row("game.rcg").click(TRY);
    await row("Red (left)").click(TRY);
  });
  await hasLenses(["held 30% · first at 8", "never held"]);
  await dims(["Stall"]);
  await page.getByText("Match: game.rcg (Red)").waitFor();
  await code.screenshot("vscode-lenses.png");

  await retype("99", "9");
  await hasLenses(["held 30% · first at 8", "held 10% · first at 10"]);
  await dims([]);
  await code.command("CLang: Restart Server");
  const wider = FILES["regions.clang"].replace("36", "26");
  writeFileSync(path.join(folder, "match", "regions.clang"), wider);
  await hasLenses(["held 50% · first at 6", "held 10% · first at 10"]);

  await code.command("CLang: Open Tactics Board");
  const team = code.board.getByLabel("Our team");
  await team.selectOption("Blue (right)");
  await hasLenses(["never held", "held 10% · first at 10"]);
  await code.screenshot("vscode-lenses-board.png");
  await code.command("CLang: Clear the Match");
  await hasLenses([]);
  await dims([]);
  await team.waitFor({ state: "hidden" });
  await page
    .locator(".tab", { hasText: "Tactics" })
    .click({ button: "middle" });
});

test("a test fails as the script is typed, and runs in the Testing view", async () => {
  await visit("tests/team.clang", 1, 1);
  await retype('"Box"', "(null)");
  await hasDiagnostic("`Finish` was expected to hold");
  await code.screenshot("vscode-failing.png");

  await visit("tests/team.test.toml", 5, 1);
  await code.command("Testing: Focus on Test Explorer View");
  await eventually(async () => {
    await code.command("Test: Run Tests in Current File");
    await page.getByLabel("tests/team.test.toml (Failed)").waitFor(TRY);
  });
  await page
    .locator(".testing-run-glyph.codicon-testing-passed-icon")
    .waitFor();
  await page
    .locator(".test-error-content-widget", { hasText: "Finish" })
    .waitFor();
  await code.screenshot("vscode-testing.png");
});

test("a rename reaches a closed test file", async () => {
  await eventually(async () => {
    await visit("rename/team.clang", 3, 22);
    await page.keyboard.press("F2");
    await page.locator(".rename-input").fill("Score", TRY);
    await page.keyboard.press("Enter");
    await page.locator(".view-line", { hasText: "Score" }).first().waitFor(TRY);
  });
  await visit("rename/team.test.toml", 1, 1);
  await shows(/holds = \["Score"\]/);
});

test("a log shows what was refused", async () => {
  await visit("log/game.rcl", 1, 1);
  await hasDiagnostic("could_not_parse_say");
  await code.screenshot("vscode-log.png");
});
