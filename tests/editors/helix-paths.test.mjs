import path from "node:path";
import { test } from "node:test";
import { instructions } from "./manual.mjs";
import { checkout, folderWith, newUser, run, SCRIPT } from "./support.mjs";
import { Terminal } from "./terminal.mjs";

const env = newUser();
run("sh", ["-ec", instructions("Helix", "sh")[0]], { cwd: checkout, env });

const [comment, definition, ...rest] = SCRIPT.split("\n");

for (const [team, name] of [
  ["team[2027]", "a.clang"],
  ["team", "plan[1].clang"],
  ["é 50% ^|", "b {1}#.clang"],
]) {
  test(`a diagnostic and a jump in ${team}/${name}`, async (context) => {
    const folder = folderWith({
      [`${team}/coachlang.toml`]: "",
      [`${team}/lib[0].clang`]: `${comment}\n${definition}\n`,
      [`${team}/${name}`]: ["# coachlang: uses lib[0].clang", ...rest].join(
        "\n",
      ),
    });
    const helix = new Terminal(["hx", name], path.join(folder, team), env);
    context.after(() => helix.close());
    await helix.shows(/● 1/);
    helix.type("]d");
    await helix.shows(/`bowner` takes a set of players/);
    helix.type("2ggfB;gd");
    await helix.shows(/lib\[0\]\.clang.* 2:18$/m);
  });
}
