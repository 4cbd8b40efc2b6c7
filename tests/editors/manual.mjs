// The tests install each editor's support by running what docs/editors.md says, word for word.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { checkout } from "./support.mjs";

/** The code blocks of one language under a heading, with the checkout's path filled in. */
export function instructions(heading, language) {
  const sections = readFileSync(
    path.join(checkout, "docs", "editors.md"),
    "utf8",
  ).split(/^## /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  const blocks = [
    ...section.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms")),
  ];
  assert.ok(blocks.length > 0, `no ${language} under ${heading}`);
  return blocks.map(([, code]) =>
    code.replaceAll("/path/to/coachlang", checkout),
  );
}
