import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  checkout,
  commitCheckout,
  folderWith,
  git,
  newUser,
  run,
  SCRIPT,
} from "./support.mjs";

// One folder for all builds, which is also kept between runs.
const target = path.join(import.meta.dirname, "..", "..", "target", "packages");

function installs(...source) {
  const root = folderWith({});
  run(
    "cargo",
    ["install", "--debug", "--root", root, "--target-dir", target, ...source],
    { cwd: root },
  );
  assert.match(
    run(path.join(root, "bin", "coachlang"), ["explain", "shoot"]),
    /Shoot at the goal/,
  );
}

test("cargo install from a git URL", () => {
  installs("--locked", "--git", commitCheckout(), "coachlang");
});

test("cargo install from the packaged crates", () => {
  const crates = folderWith({});
  run(
    "cargo",
    ["package", "--allow-dirty", "--no-verify", "--target-dir", crates],
    { cwd: checkout },
  );
  const packed = readdirSync(path.join(crates, "package"))
    .filter((name) => name.endsWith(".crate"))
    .sort();
  const [server, core, grammar] = packed.map((name) => {
    run("tar", ["-xf", path.join("package", name)], { cwd: crates });
    return path.join(crates, path.basename(name, ".crate"));
  });
  installs(
    "--path",
    server,
    "--config",
    `patch.crates-io.coachlang-core.path="${core}"`,
    "--config",
    `patch.crates-io.tree-sitter-clang.path="${grammar}"`,
  );
});

test("the grammar as an npm package", () => {
  const cwd = folderWith({ "package.json": "{}" });
  const tarball = run(
    "npm",
    ["pack", "--silent", path.join(checkout, "tree-sitter-clang")],
    { cwd },
  ).trim();
  run("npm", ["install", "tree-sitter", `./${tarball}`], { cwd });
  const program = `const parser = new (require("tree-sitter"))(); parser.setLanguage(require("tree-sitter-clang")); parser.parse("(delete all)").rootNode.toString()`;
  assert.equal(
    run("node", ["--print", program], { cwd }).trim(),
    "(source_file (message (constant)))",
  );
});

test("the pre-commit hooks", () => {
  const cwd = folderWith({ "a.clang": SCRIPT, ".clang": "((" });
  git(cwd, "init");
  git(cwd, "add", ".");
  assert.throws(
    () =>
      run("pre-commit", ["try-repo", commitCheckout(), "--all-files"], {
        cwd,
        env: newUser(),
      }),
    ({ stdout }) =>
      /a.clang:3:\d+: error\[expected-set\][^]*Checked 1 file[^]*files were modified/.test(
        stdout,
      ),
  );
});
