import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { Board, TRY } from "./board.mjs";
import { Code } from "./code-server.mjs";
import { checkout, eventually, folderWith, newUser, run } from "./support.mjs";

const example = (name) =>
  readFileSync(path.join(checkout, "examples", "4-3-3", name), "utf8");
const [TEAM, REGIONS] = ["team.clang", "regions.clang"].map(example);

/** Red 11 takes the ball from x = -20 in cycle 1 to x = 50 in cycle 36. */
function recording() {
  const frames = Array.from({ length: 36 }, (_, index) => {
    const x = -20 + 2 * index;
    const rest =
      "0 0 0 0 (v h 90) (s 8000 1 1 130600) (c 0 0 0 0 0 0 0 0 0 0 0)";
    return `(show ${index + 1} ((b) ${x} 0 0 0) ((l 11) 0 0x1 ${x} 0.5 ${rest}))`;
  });
  return [
    "ULG5",
    "(playmode 1 play_on)",
    "(team 1 Red Blue 0 0)",
    ...frames,
    "",
  ].join("\n");
}

describe("the tactics board", () => {
  let code, page, board, frame, folder;
  const shows = (pattern) =>
    eventually(async () => assert.match(await code.text(), pattern));
  const isSaved = (name, text) =>
    eventually(() =>
      assert.equal(readFileSync(path.join(folder, name), "utf8"), text),
    );

  /** Puts the cursor on the first occurrence of `word` in a file, as it is on disk. */
  function visit(name, word) {
    const lines = readFileSync(path.join(folder, name), "utf8").split("\n");
    const line = lines.findIndex((text) => text.includes(word));
    const [row, column] = [line + 1, lines[line].indexOf(word) + 1];
    return eventually(async () => {
      await code.choose(`${path.join(folder, name)}:${row}:${column}`, name);
      await page.locator(".tab.active", { hasText: name }).first().waitFor(TRY);
      await page.getByText(`Ln ${row}, Col ${column}`).waitFor(TRY);
    });
  }

  /** Shows a copy of the example that is the test's own. */
  async function start(name, situation, word = "# A 4-3-3") {
    const files = { team: `${name}.clang`, regions: `${name}-regions.clang` };
    const text = TEAM.replace("regions.clang", files.regions);
    writeFileSync(path.join(folder, files.team), text);
    writeFileSync(path.join(folder, files.regions), REGIONS);
    await visit(files.team, word);
    await eventually(async () => {
      const tab = page.locator(".tab", { hasText: `Tactics: ${files.team}` });
      if (!(await page.locator(".tab", { hasText: "Tactics" }).count())) {
        await page
          .getByRole("button", { name: "Open Tactics Board" })
          .click(TRY);
      }
      await tab.waitFor(TRY);
    });
    await board.setUp(situation);
    return { ...files, text };
  }

  before(async () => {
    folder = folderWith({ "game.rcg": recording() });
    code = await Code.start(folder, {
      "editor.fontSize": 13,
      "editor.stickyScroll.enabled": false,
      "editor.quickSuggestions": false,
      "workbench.editor.autoLockGroups": {
        "mainThreadWebview-coachlang.board": true,
      },
    });
    [page, frame] = [code.page, code.board];
    board = new Board(page, frame);
  });
  afterEach(async (context) => {
    await code.keepIfFailed(context);
    await page.keyboard.press("Escape");
    await page.mouse.up();
  });
  after(() => code?.stop());

  test("the ball moves the formation and lights rules, and what fails is drawn so", async () => {
    await start(
      "lights",
      { ball: [10, -20], owner: "our:9" },
      '(bpos "Range")',
    );
    await board.holding(["Shape", "Wings", "Wings.1"]);
    await board.at(".told", [21, -27]).waitFor();
    await frame
      .getByText('Attack.1 does not hold: (bpos "Range") is false')
      .waitFor();
    await frame
      .locator(".arrow.idle", { hasText: "not now: X shoot" })
      .waitFor();
    const ticks = (spans) =>
      spans.filter((span) =>
        globalThis.getComputedStyle(span, "::after").content.includes("holds"),
      ).length;
    await eventually(async () =>
      assert.equal(await page.locator(".view-line span").evaluateAll(ticks), 3),
    );

    await frame.locator(".map .holds").waitFor();
    await board.button("Make it hold").click();
    await frame.getByText("Attack.1 holds").waitFor();
    await frame.locator(".arrow.action.focus", { hasText: "shoot" }).waitFor();
  });

  test("of handles that overlap, the one that is seen moves", async () => {
    const { team, regions, text } = await start("overlap", {
      ball: [-35, -10],
    });
    // He stands on a corner of OurBox.
    await board.drag(".told", [-37.5, 19.5], [-30, 27]);
    await board.says(`Moved a point in ${team}`);
    await visit(regions, '"OurHalf"');
    await board.drag(".handle.focus", [0, -34], [-5, -30]);
    await board.says(`Moved a point in ${regions}`);
    await page.keyboard.press("Control+s");
    await isSaved(team, text.replace("(pt -20 22)", "(pt -12.5 29.5)"));
    await isSaved(
      regions,
      REGIONS.replace("-52.5 -34) (pt 0 34", "-52.5 -30) (pt -5 34"),
    );
  });

  test("undo takes back the board's drags in two files, and none of the typing", async () => {
    const { team, regions, text } = await start("undo");
    const type = async (word, typed) => {
      await visit(team, word);
      await page.keyboard.insertText(typed);
      await shows(new RegExp(typed));
    };
    await type("4-3-3", "fine ");
    await board.drag(".handle", [-36, 20.16], [-30, 25]);
    await board.says(`Moved a point in ${regions}`);
    await board.drag(".told", [15, -24], [20, -28]);
    await board.says(`Moved a point in ${team}`);
    await type("Each line", "Note: ");
    const typed = text
      .replace("4-3-3", "fine 4-3-3")
      .replace("Each line", "Note: Each line");

    await frame.locator("#pitch").click({ position: { x: 3, y: 3 } });
    await page.keyboard.press("Control+z");
    await page.keyboard.press("Control+s");
    await isSaved(team, typed);
    await isSaved(regions, REGIONS.replace("(pt -36 20.16)", "(pt -30 25)"));
    await page.keyboard.press("Control+z");
    await page.keyboard.press("Control+z");
    await board.says("no drag to undo");
    await page.keyboard.press("Control+s");
    await isSaved(regions, REGIONS);
    await page.keyboard.press("Control+Shift+z");
    await board.at(".handle", [-30, 25]).waitFor();
  });

  test("a shape follows the pointer until Escape, and no key is lost", async () => {
    const { team, text } = await start("keys");
    await board.carry(".handle", [-36, 20.16], [-20, 30]);
    await frame.locator('.area path[d*="L-20 30L"]').waitFor();
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await board.at(".handle", [-36, 20.16]).waitFor();

    await board.at(".player", [20, 0]).press("Shift+ArrowUp");
    for (let repeat = 0; repeat < 12; repeat++) {
      await page.keyboard.down("ArrowRight");
    }
    await page.keyboard.up("ArrowRight");
    await page.keyboard.press("Control+s");
    await isSaved(team, text.replace("(pt 20 0)", "(pt 32 -5)"));
    await page.keyboard.press("Control+z");
    await board.at(".player", [20, -5]).waitFor();
  });

  test("it follows unsaved edits, names stay text, and a click goes to the source", async () => {
    const { regions } = await start("edits");
    await page.locator(".editor-instance .view-lines").first().click();
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText(
      '(define (definer "<img src/>" (arc (pt 0 20) 4 12 0 270)))',
    );
    await frame.locator("svg text", { hasText: "<img src/>" }).waitFor();
    assert.equal(await frame.locator("img").count(), 0);
    await frame.locator("svg text", { hasText: "OurBox" }).click();
    await page.locator(".tab.active", { hasText: regions }).waitFor();
    await frame.getByText('At the cursor: region "OurBox"').waitFor();
  });

  test("a match plays, and its bands follow the script", async () => {
    await start("match", {}, "(bowner our {X})");
    await board.button("Load a match…").click();
    await eventually(async () => {
      await page
        .locator(".quick-input-list .monaco-list-row", { hasText: "game.rcg" })
        .click(TRY);
      await frame.locator("#match").waitFor(TRY);
    });
    const share = (rule, text) =>
      frame
        .locator("#rules li", { hasText: `${rule}` })
        .first()
        .locator(".share", { hasText: text })
        .waitFor();
    await share("Attack.1", "28%");
    await board.button("Next firing of Attack.1").click();
    await frame.getByText("cycle 27").waitFor();
    await board.holding(["Shape", "Attack", "Attack.1"]);
    await board.at(".given", [32, 0.5]).waitFor();
    await frame
      .locator('.tie path[d="M32 0.50L37.60 0"]')
      .waitFor({ state: "attached" });
    await board.button("Play").click();
    await frame.getByText("cycle 36").waitFor();
    await board.button("Play").waitFor();
    await frame.getByLabel("Frame").fill("4");
    await board.at(".ball", [-12, 0]).waitFor();

    await visit("match.clang", "our {X})");
    await page.keyboard.press("Control+Delete");
    await page.keyboard.insertText("opp");
    await share("Attack.1", /^0%/);
  });

  test("a situation is set without typing, saved as a test, and survives a reload", async () => {
    await start("kept", { ball: [-20, 10], owner: "our:7" });
    await board.button("opp 9").click();
    await board.drag('[data-player="opp:9"]', [14, 18], [-40, 5]);
    for (const name of ["first", "second"]) {
      await board.button("Save as test…").click();
      await frame.getByLabel("The test's name").fill(name);
      await board.button("Add").click();
      await board.says(`Added “${name}” to kept.test.toml`);
    }
    const saved = readFileSync(path.join(folder, "kept.test.toml"), "utf8");
    assert.match(saved, /"first"[^]*"second"[^]*opp:9=-40,5[^]*"Attack.3"/);
    assert.match(
      run("coachlang", ["test", "kept.test.toml"], {
        cwd: folder,
        env: newUser(),
      }),
      /2 /,
    );

    await Promise.all([
      page.waitForEvent("load"),
      code.command("Developer: Reload Window"),
    ]);
    await board.at('[data-player="opp:9"]', [-40, 5]).waitFor();
    await board.holding(["Shape", "Attack", "Attack.3"]);
  });

  test("a finding of the survey is a click away, also among many rules", async () => {
    const { team, text } = await start("survey");
    const rule = (n) =>
      `(advice (9000 (time > ${n}) (dont our {1} (shoot))))\n`;
    const many = Array.from({ length: 120 }, (_, n) => rule(n)).join("");
    const lost =
      "(advice (9000 (playm ck_our) (do our {1} (home (pt 30 0 (pt ball))))))\n";
    writeFileSync(path.join(folder, team), text + lost + many);
    await frame.getByText("1 of 129 rules hold").waitFor();
    await board.drag(".ball", [0, 0], [10, 10]);
    await frame.getByLabel("Time").fill("60");
    await frame.getByText("61 of 129 rules hold").waitFor();
    await frame
      .locator("#rules .fails", { hasText: "(time > 119) is false" })
      .waitFor();

    await frame.locator("#survey summary").click();
    await frame
      .locator("#survey button", { hasText: "off-pitch" })
      .first()
      .click();
    await frame
      .locator("#chosen.holds", { hasText: "(home (pt 30 0" })
      .waitFor();
    assert.equal(await frame.getByLabel("Mode").inputValue(), "ck_our");
    await frame.locator("#survey summary").click();
  });

  test("a hover's picture comes first, and fits whole", async () => {
    await start("hover");
    for (const word of ["Wings direc", "tackle"]) {
      await visit("hover.clang", word);
      const hover = page.locator(".monaco-hover:not(.hidden)", {
        has: page.locator("img"),
      });
      await eventually(async () => {
        await code.command("Show or Focus Hover");
        await hover.waitFor(TRY);
      });
      await eventually(async () => {
        const [outer, image] = await Promise.all([
          hover.boundingBox(),
          hover.locator("img").boundingBox(),
        ]);
        assert.ok(image.height > 200 && image.y - outer.y < 20);
        assert.ok(image.y + image.height <= outer.y + outer.height);
      });
      await code.screenshot(`hover-${word.split(" ")[0]}.png`);
      await eventually(async () => {
        await page.keyboard.press("Escape");
        assert.equal(await hover.isVisible(), false);
      });
    }
  });

  test("it suits a light theme", async () => {
    await start(
      "theme",
      { ball: [-22, 12], owner: "our:6" },
      '(bpos "OurHalf") (do',
    );
    await frame.locator(".map .holds").waitFor();
    await code.screenshot("board-dark.png");
    const grass = () =>
      frame
        .locator(".grass")
        .evaluate((it) => globalThis.getComputedStyle(it).fill);
    const dark = await grass();
    await code.command("Preferences: Toggle between Light/Dark Themes");
    await eventually(async () => assert.notEqual(await grass(), dark));
    await code.screenshot("board-light.png");
  });
});
