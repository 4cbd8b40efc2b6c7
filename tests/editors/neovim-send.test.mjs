import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { mockServer, PLAN } from "./mock-send.mjs";
import { checkout, eventually, folderWith, newUser } from "./support.mjs";
import { Terminal } from "./terminal.mjs";

test(":ClangSend coaches from a terminal, which no session starts again", async (context) => {
  const server = await mockServer();
  context.after(() => server.close());
  const name = "a $(b); c.clang";
  const folder = folderWith({ [name]: PLAN });
  const plugin = `set runtimepath^=${path.join(checkout, "editors", "nvim")}`;
  const nvim = new Terminal(["nvim", "--cmd", plugin, name], folder, newUser());
  context.after(() => nvim.close());
  const hears = (text) =>
    eventually(() => assert.equal(server.said.at(-1), text));

  await nvim.shows(/definerule ProtectLead/);
  assert.deepEqual(server.said, []);
  nvim.enter(`:ClangSend Red --watch --wait 600 --port ${server.port}`);
  await nvim.shows(/Delivered 2 messages to all 11 players/);
  await hears("(say (rule (on ProtLead)))");

  nvim.enter(":%substitute/(on /(off / | write | mksession");
  await hears("(say (rule (off ProtLead)))");
  await eventually(() => {
    const session = readFileSync(path.join(folder, "Session.vim"), "utf8");
    assert.match(session, /SessionLoadPost/);
    assert.doesNotMatch(session, /term:\/\//);
  });

  nvim.enter(":wincmd j | startinsert");
  await nvim.shows(/-- TERMINAL --/);
  nvim.enter("(delete ProtectLead)");
  await hears("(say (delete ProtLead))");
  nvim.press("C-c");
  await hears("(bye)");
  await nvim.shows(/Interrupted\. Delivered/);
});
