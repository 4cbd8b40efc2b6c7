// Builds coachlang.vsix with the server in it.
// For another platform: node scripts/package.mjs VSCODE_TARGET SERVER_BINARY

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const root = path.join(import.meta.dirname, "..");
const [target = `${process.platform}-${process.arch}`, prebuilt] =
  process.argv.slice(2);

/** @returns {string} The path of the binary, wherever cargo put it. */
function buildServer() {
  const flags = [
    "build",
    "--release",
    "--locked",
    "--bin=coachlang",
    "--message-format=json-render-diagnostics",
  ];
  const output = execFileSync("cargo", flags, {
    cwd: root,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 1 << 26,
  });
  /** @type {{ executable?: string | null }[]} */
  const messages = JSON.parse(`[${output.trim().split("\n").join(",")}]`);
  const binary = messages.find((message) => message.executable)?.executable;
  if (!binary) {
    throw new Error("cargo built no binary");
  }
  return binary;
}

const server = prebuilt ?? buildServer();
const dist = path.join(root, "dist");
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
copyFileSync(server, path.join(dist, path.basename(server)));

const shared = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  outdir: dist,
};
await build({
  ...shared,
  entryPoints: ["src/extension.ts"],
  platform: "node",
  external: ["vscode"],
});
await build({
  ...shared,
  entryPoints: ["main.ts", "theme.css"].map((name) => ({
    in: `webview/${name}`,
    out: "board",
  })),
});
await createVSIX({
  cwd: root,
  packagePath: path.join(root, "coachlang.vsix"),
  target,
  dependencies: false,
  allowMissingRepository: true,
});
