import assert from "node:assert/strict";
import {
  after,
  afterEach,
  before,
  beforeEach,
  describe,
  test,
} from "node:test";
import { Code } from "./code-server.mjs";
import { eventually, folderWith } from "./support.mjs";

describe("typing", () => {
  let code, page;
  const type = (text) => page.keyboard.type(text, { delay: 40 });
  const press = (key) => page.keyboard.press(key);
  const holds = (text) =>
    eventually(async () => assert.equal(await code.text(), text));
  const rows = () =>
    page.locator(".suggest-widget.visible .monaco-list-row .label-name");
  const lists = (labels) =>
    eventually(async () =>
      assert.deepEqual(await rows().allTextContents(), labels),
    );

  before(async () => {
    code = await Code.start(
      folderWith({
        "a.clang": "",
        "lib/wings/left side.clang": "",
        "coachlang.toml": "\nmirror = [[4, 5]]",
      }),
    );
    page = code.page;
    await code.open("a.clang");
    await page.getByText("Target: any").waitFor();
  });
  beforeEach(() => code.replaceText(""));
  afterEach((context) => code.keepIfFailed(context));
  after(() => code?.stop());

  test("Enter breaks the line though a completion is shown", async () => {
    for (const [typed, label] of [
      ["(define", "define"],
      ["(definerule R direc", "direc"],
      ["((and", "and"],
    ]) {
      await type(typed);
      await code.suggests(label);
      await press("Enter");
    }
    assert.match(
      await code.text(),
      /^\(define\n {2}\(definerule R direc\n {4}\(\(and\n/,
    );
  });

  test("closing brackets are typed over those of a completion", async () => {
    await type('(define (definec "Ours" (bow');
    await code.accept("bowner");
    await code.accept("our");
    await type("9})))");
    await holds('(define (definec "Ours" (bowner our {9})))');
  });

  test("a condition and an action are typed over those of newrule", async () => {
    await type("newru");
    await code.accept("newrule");
    await type("Go");
    await press("Tab");
    await type("(bowner our {9})");
    await press("Tab");
    await type("9");
    await press("Tab");
    await type("(shoot)");
    await holds(
      "(define (definerule Go direc ((bowner our {9}) (do our {9} (shoot)))))\n(rule (on Go))",
    );
  });

  test("they are completed over those of newrule too", async () => {
    await type("newru");
    await code.accept("newrule");
    await press("Tab");
    await type("(fal");
    await code.accept("false");
    await press("Tab");
    await press("Tab");
    await type("sho");
    await code.accept("shoot");
    await holds(
      "(define (definerule Name direc ((false) (do our {0} (shoot)))))\n(rule (on Name))",
    );
  });

  test("the forms of pt can be told apart", async () => {
    await type('(define (definer "Spot" (pt');
    await lists(["pt x y", "pt ball", "pt team player", "pt dx dy origin"]);
    await code.screenshot("vscode-pt.png");
  });

  test("uses walks folders, and shows nothing but them and scripts", async () => {
    await type("# coachlang: us");
    await code.accept("uses");
    await lists(["lib/", "../"]);
    await code.screenshot("vscode-uses.png");
    await code.accept("lib/");
    await code.accept("wings/");
    await lists(["left side.clang"]);
    await code.accept("left side.clang");
    await holds("# coachlang: uses lib/wings/left side.clang");
  });

  const act = async (title) => {
    const row = await code.actionRow(title);
    await code.screenshot(`vscode-${title.split(" ")[0]}.png`);
    await row.dispatchEvent("click");
  };

  test("a rule is mirrored, once", async () => {
    const rule = (side, player, y) =>
      `(define (definerule ${side} direc ((true) (do our {${player}} (pos (pt 9 ${y}))))))\n`;
    await code.replaceText(`${rule("Left", 4, -20)}(rule (on Left))`);
    await code.goTo(1, 48);
    await act("Mirror the rule Left as Right");
    await holds(
      `${rule("Left", 4, -20)}${rule("Right", 5, 20)}(rule (on (Left Right)))`,
    );
    await code.goTo(1, 22);
    await code.command("Refactor...");
    await page.getByText("Show Disabled").dispatchEvent("click");
    await page.getByText("Right is its mirror image already").waitFor();
    await code.screenshot("vscode-disabled.png");
    await press("Escape");
  });

  test("coachlang.toml is completed", async () => {
    await code.open("coachlang.toml");
    await type("lay");
    await code.accept("layout");
    await holds('layout = "keep"\nmirror = [[4, 5]]');
  });
});
