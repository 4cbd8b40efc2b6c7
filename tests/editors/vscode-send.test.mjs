import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Code } from "./code-server.mjs";
import { mockServer, PLAN } from "./mock-send.mjs";
import { eventually, folderWith } from "./support.mjs";

test("Send to a Server coaches from a terminal, where the user and not an untrusted workspace says", async (context) => {
  const [server, other] = [await mockServer(), await mockServer()];
  context.after(() => [server, other].forEach((mock) => mock.close()));
  const name = "${env:HOME} $(b).clang";
  const folder = folderWith({
    [name]: PLAN,
    ".vscode/settings.json": JSON.stringify({
      "coachlang.send.host": "localhost",
      "coachlang.send.port": other.port,
    }),
  });
  const code = await Code.start(folder, {
    "security.workspace.trust.enabled": true,
    "security.workspace.trust.startupPrompt": "never",
    "terminal.integrated.allowInUntrustedWorkspace": true,
    "terminal.integrated.gpuAcceleration": "off",
  });
  context.after(() => code.stop());
  const { page } = code;
  // In a remote window, the user sets this for the remote machine.
  mkdirSync(path.join(code.data, "Machine"), { recursive: true });
  writeFileSync(
    path.join(code.data, "Machine", "settings.json"),
    JSON.stringify({ "coachlang.send.port": server.port }),
  );
  await page.reload();
  const hears = (text) =>
    eventually(() => assert.equal(server.said.at(-1), text));
  const terminal = page.locator(".xterm-rows");
  const shows = (text) => terminal.filter({ hasText: text }).waitFor();

  await code.open(".clang");
  await page.getByText("Target: any").waitFor();
  await code.command("CLang: Send to a Server");
  await page.getByText(`Send to 127.0.0.1:${server.port}`).waitFor();
  const input = page.locator(".quick-input-box input");
  await input.fill("Red");
  await input.press("Enter");
  const watch = page.locator(".quick-input-list .monaco-list-row", {
    hasText: "Send and Watch",
  });
  await watch.waitFor();
  assert.deepEqual(server.said, []);
  await watch.click();
  await shows("Delivered 2 messages to all 11 players");
  await hears("(say (rule (on ProtLead)))");

  const keys = page.locator(".xterm-helper-textarea");
  await keys.pressSequentially("(rule (off ProtectLead))x");
  await keys.press("Backspace");
  await keys.press("Enter");
  await hears("(say (rule (off ProtLead)))");
  await keys.press("Control+c");
  await hears("(bye)");
  await shows("Interrupted. Delivered");
  await code.screenshot("vscode-send.png");
  assert.deepEqual(other.said, []);
});
