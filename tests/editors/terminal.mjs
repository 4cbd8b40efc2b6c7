import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { eventually, folderWith, run, screenshotPath } from "./support.mjs";

/** A program in a tmux of its own. */
export class Terminal {
  constructor(command, cwd, env) {
    const socket = path.join(folderWith({}), "tmux");
    this.tmux = (...args) =>
      run("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], {
        cwd,
        env,
      });
    this.tmux("new-session", "-d", "-x", "170", "-y", "48", ...command);
  }

  type(text) {
    this.tmux("send-keys", "-l", "--", text);
  }

  press(...keys) {
    this.tmux("send-keys", ...keys);
  }

  enter(line) {
    this.type(line);
    this.press("Enter");
  }

  coloured() {
    return this.tmux("capture-pane", "-p", "-e");
  }

  shows(pattern) {
    return eventually(() =>
      assert.match(this.tmux("capture-pane", "-p"), pattern),
    );
  }

  keep(name) {
    if (screenshotPath(name)) {
      writeFileSync(screenshotPath(name), this.coloured());
    }
  }

  close() {
    this.tmux("kill-server");
  }
}
