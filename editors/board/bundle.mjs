// Bundles the page for the binary. The result is committed, since `cargo install` has no Node.js.
// Usage: node editors/board/bundle.mjs [FOLDER]

import path from "node:path";
import { build } from "esbuild";

const here = import.meta.dirname;
await build({
  absWorkingDir: here,
  entryPoints: ["browser.ts", "board.css"].map((name) => ({
    in: `src/${name}`,
    out: "board",
  })),
  bundle: true,
  minify: true,
  outdir: process.argv[2] ?? path.join(here, "..", "..", "server", "assets"),
});
