import assert from "node:assert/strict";
import { after, test } from "node:test";
import { FILES } from "./loop.mjs";
import { instructions } from "./manual.mjs";
import { checkout, folderWith, newUser, run, SCRIPT } from "./support.mjs";
import { Terminal } from "./terminal.mjs";

const env = { ...newUser(), COLORTERM: "truecolor" };
run("sh", ["-ec", instructions("Helix", "sh")[0]], { cwd: checkout, env });
const helix = new Terminal(
  ["hx", "a.clang"],
  folderWith({ "a.clang": SCRIPT }),
  env,
);
after(() => helix.close());

test("its health check finds everything", () => {
  const health = run("hx", ["--health", "clang"], { env });
  assert.doesNotMatch(
    health,
    /✘.*(coachlang|parser|Highlight|Textobject|Indent)|(parser|Highlight|Textobject|Indent).*✘/i,
    health,
  );
  assert.match(health, /Highlight queries:.*✓/);
});

test("a keyword, a name and a number have three colours", async () => {
  await helix.shows(/definerule/);
  const screen = helix.coloured();
  const colour = (word) =>
    screen
      .slice(0, screen.indexOf(word))
      .match(/\[38;2;[\d;]+m/g)
      .at(-1);
  assert.equal(
    new Set(["definerule", '"Box"', "52.5", "Where"].map(colour)).size,
    4,
  );
});

test("a diagnostic", async () => {
  await helix.shows(/● 1/);
  helix.type("]d");
  await helix.shows(/`bowner` takes a set of players/);
  helix.keep("helix-diagnostic.ansi");
});

test("a jump", async () => {
  helix.type("3ggfB;gd");
  await helix.shows(/ 2:18$/m);
});

test("a log shows what was refused", async (context) => {
  const own = new Terminal(["hx", "game.rcl"], folderWith(FILES), env);
  context.after(() => own.close());
  await own.shows(/● 1/);
});
