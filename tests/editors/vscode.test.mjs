import assert from "node:assert/strict";
import { chmodSync, existsSync } from "node:fs";
import path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { Code } from "./code-server.mjs";
import { eventually, folderWith, SCRIPT } from "./support.mjs";

describe("editing", () => {
  let code, page;
  const shows = (pattern) =>
    eventually(async () => assert.match(await code.text(), pattern));
  before(async () => {
    code = await Code.start(folderWith({ "a.clang": SCRIPT }));
    page = code.page;
    await code.open("a.clang");
  });
  afterEach((context) => code.keepIfFailed(context));
  after(() => code?.stop());

  test("a diagnostic, and the target in the status bar", async () => {
    await page.locator(".squiggly-error").waitFor({ state: "attached" });
    await page.getByText("Target: any").waitFor();
    await page.keyboard.press("F8");
    await page
      .locator(".marker-widget", { hasText: "`bowner` takes a set of players" })
      .waitFor();
    await code.screenshot("vscode-diagnostic.png");
    await page.keyboard.press("Escape");
  });

  test("highlighting", async () => {
    const colour = (text) =>
      page
        .locator(".view-line span span", { hasText: text })
        .first()
        .getAttribute("class");
    assert.equal(
      new Set(
        await Promise.all(
          ["Where", "definerule", "Box", "52.5", "bowner"].map(colour),
        ),
      ).size,
      5,
    );
  });

  test("a quick fix", async () => {
    await code.goTo(3, 65);
    await eventually(async () => {
      // VS Code asks only when the cursor moves, and drops an answer that finds the focus elsewhere.
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("ArrowLeft");
      await page
        .locator(
          ".codicon-lightbulb-autofix, .codicon-gutter-lightbulb-auto-fix",
        )
        .waitFor({ timeout: 5000 });
    });
    await code.actionRow("Write `{9}`");
    await page.keyboard.press("Enter");
    await shows(/bowner our \{9\}/);
  });

  test("a hover with its picture, and a jump", async () => {
    await code.goTo(3, 48);
    await code.command("Show or Focus Hover");
    const picture = page.locator(".monaco-hover img");
    await eventually(async () =>
      assert.equal(await picture.evaluate((image) => image.naturalWidth), 320),
    );
    await page
      .locator(".monaco-hover", { hasText: "Where we shoot from." })
      .waitFor();
    await code.screenshot("vscode-hover.png");
    await page.keyboard.press("Escape");
    await page.keyboard.press("F12");
    await page.getByText("Ln 2, Col 18").waitFor();
  });

  test("rename and formatting", async () => {
    await page.keyboard.press("F2");
    await page.locator(".rename-input").fill("Range");
    await page.keyboard.press("Enter");
    await shows(/definer "Range"[^]*bpos "Range"/);
    await code.command("Format Document");
    await shows(/\(rule \(on Finish\)\)/);
  });

  test("a rule written from completion alone", async () => {
    const accept = async (typed, label) => {
      await page.keyboard.type(typed, { delay: 30 });
      await code.accept(label);
    };
    const next = () => page.keyboard.press("Tab");
    await code.goTo(5, 1);
    await accept("(defi", "define");
    await accept("(defineru", "definerule");
    await page.keyboard.type("Keep");
    await next();
    await accept("", "direc");
    await accept("bpo", "bpos");
    await accept('"Ra', "Range");
    await next();
    await next();
    await page.keyboard.type("(do", { delay: 30 });
    await code.screenshot("vscode-completion.png");
    await accept("", "do");
    await accept("", "our");
    await page.keyboard.type("7");
    await next();
    await accept("hol", "hold");
    await shows(
      /^\(define \(definerule Keep direc \(\(bpos "Range"\) \(do our \{7\} \(hold\)\)\)\)\)$/m,
    );
  });

  test("pin the target, build, restart and show the log", async () => {
    await page.getByText("Target: any").click();
    const choices = page.locator(".quick-input-list .label-name");
    await eventually(async () =>
      assert.deepEqual(await choices.allTextContents(), [
        "Pin the target to 19 (no errors)",
        "Pin the target to 11 (no errors)",
        "Pin the target to 2001 (4 errors)",
        "Pin the target to any (no errors; the target now)",
      ]),
    );
    await code.screenshot("vscode-targets.png");
    await choices.first().click();
    await page.getByText("Target: 19").waitFor();
    await code.command("CLang: Build for a Server");
    await page.getByText("Server 19").click();
    await page
      .locator(".view-line", { hasText: /say.\(rule.\(on.Finish/ })
      .waitFor();
    await code.command("CLang: Restart Server");
    await code.command("CLang: Show Log");
    await eventually(async () =>
      assert.equal(
        await page
          .locator(".panel .view-line", { hasText: /Starting/ })
          .count(),
        2,
      ),
    );
  });
});

describe("choosing the server", () => {
  test("a wrong path gives one message that says what to do", async (context) => {
    const settings = JSON.stringify({
      "coachlang.server.path": "/nowhere/coachlang",
    });
    const code = await Code.start(
      folderWith({ "a.clang": SCRIPT, ".vscode/settings.json": settings }),
    );
    context.after(() => code.stop());
    await code.open("a.clang");
    // A toast may have gone already; the list keeps them all.
    await code.command("Notifications: Show Notifications");
    const list = code.page.locator(".notifications-center");
    await list.getByText("clear it to use the bundled server").waitFor();
    assert.equal(await list.locator(".codicon-error").count(), 1);
  });

  for (const isTrusted of [true, false]) {
    test(`a workspace's choice is ${isTrusted ? "run if it is trusted" : "ignored if it is not"}`, async (context) => {
      const marker = path.join(folderWith({}), "ran");
      const program = path.join(
        folderWith({ own: `#!/bin/sh\ntouch ${marker}\n` }),
        "own",
      );
      chmodSync(program, 0o755);
      const folder = folderWith({
        "a.clang": SCRIPT,
        ".vscode/settings.json": JSON.stringify({
          "coachlang.server.path": program,
        }),
      });
      const code = await Code.start(folder, {
        "security.workspace.trust.enabled": !isTrusted,
        "security.workspace.trust.startupPrompt": "never",
      });
      context.after(() => code.stop());
      await code.open("a.clang");
      if (!isTrusted) {
        await code.page
          .locator(".squiggly-error")
          .waitFor({ state: "attached" });
      }
      await eventually(() => assert.equal(existsSync(marker), isTrusted));
    });
  }
});
