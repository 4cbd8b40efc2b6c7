import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { newPage } from "./chromium.mjs";
import {
  eventually,
  folderWith,
  run,
  screenshotPath,
  work,
} from "./support.mjs";

const QUIET = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "json.schemaDownload.enable": false,
  "workbench.enableExperiments": false,
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "workbench.colorTheme": "Default Dark Modern",
};

/** Real VS Code in a real browser, on loopback, with the package installed and no server on PATH. */
export class Code {
  static async start(folder, settings = {}) {
    const code = new Code();
    code.data = folderWith({
      "User/settings.json": JSON.stringify({
        ...QUIET,
        "security.workspace.trust.enabled": false,
        ...settings,
      }),
    });
    const PATH = process.env.PATH.split(":").filter(
      (entry) =>
        !run("sh", ["-c", 'ls "$0/coachlang" 2>/dev/null || true', entry]),
    );
    const env = {
      ...process.env,
      PATH: PATH.join(":"),
      HOME: code.data,
      XDG_CONFIG_HOME: code.data,
      EXTENSIONS_GALLERY: "{}",
    };
    const folders = [
      "--user-data-dir",
      code.data,
      "--extensions-dir",
      path.join(code.data, "extensions"),
    ];
    run(
      "code-server",
      [...folders, "--install-extension", path.join(work, "coachlang.vsix")],
      { env },
    );

    const flags = [
      "--auth=none",
      "--bind-addr=127.0.0.1:0",
      "--disable-telemetry",
      "--disable-update-check",
      "--disable-proxy",
    ];
    code.server = spawn("code-server", [...folders, ...flags], {
      env,
      detached: true,
    });
    let log = "";
    code.server.stdout.on("data", (chunk) => (log += chunk));
    code.server.stderr.resume();
    try {
      code.address = await eventually(
        () => log.match(/http:\/\/127\.0\.0\.1:\d+/)[0],
      );
      Object.assign(code, await newPage({ width: 1600, height: 900 }));
      await code.page.goto(`${code.address}/?folder=${folder}`);
      await code.page.locator(".explorer-item").first().waitFor();
    } catch (error) {
      await code.stop();
      throw error;
    }
    return code;
  }

  async stop() {
    await this.browser?.close();
    process.kill(-this.server.pid);
    await once(this.server, "exit");
  }

  /** Types into the quick-open box, and takes the row that shows `row`. */
  async choose(text, row) {
    const box = this.page.locator(".quick-input-box input");
    const wanted = this.page
      .locator(".quick-input-list .monaco-list-row", { hasText: row })
      .first();
    // The box shuts if an editor or a panel takes the focus late.
    await eventually(async () => {
      await this.page
        .locator(".part.statusbar")
        .click({ position: { x: 600, y: 10 } });
      await this.page.keyboard.press("F1");
      await box.fill(text, { timeout: 5000 });
      await wanted.click({ timeout: 10_000 });
    });
  }

  command(title) {
    return this.choose(`>${title}`, title);
  }

  async open(name) {
    await this.page.locator(".explorer-item", { hasText: name }).dblclick();
    await this.page.locator(".tab.active", { hasText: name }).waitFor();
    await this.page.locator(".view-line").first().waitFor();
  }

  async goTo(line, column) {
    await this.page.locator(".tab.active").first().click();
    await this.choose(`:${line}:${column}`, `line ${line}`);
  }

  async replaceText(text) {
    await this.page.keyboard.press("Escape");
    await this.page.locator(".editor-instance .view-lines").first().click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.press("Delete");
    await this.page.keyboard.insertText(text);
  }

  /** Waits until the chosen row of the completion list shows `label`. */
  suggests(label) {
    const row = this.page.locator(
      ".suggest-widget.visible .monaco-list-row.focused .label-name",
      { hasText: label },
    );
    return eventually(() =>
      row.waitFor({ timeout: 5000 }).catch(async (error) => {
        // On a busy machine, typing can outrun the list, which then stays shut.
        await this.page.keyboard.press("Control+Space");
        throw error;
      }),
    );
  }

  async accept(label) {
    await this.suggests(label);
    await this.page.keyboard.press("Tab");
  }

  /** Opens the menu of code actions, and gives the row that shows `title`. */
  async actionRow(title) {
    const row = this.page.locator(".action-widget .monaco-list-row", {
      hasText: title,
    });
    // VS Code's own request, 250 ms after the cursor has moved, cancels one that is under way.
    await eventually(async () => {
      await this.page.keyboard.press("Control+.");
      await row.waitFor({ timeout: 5000 });
    });
    return row;
  }

  /** What the first editor shows. */
  async text() {
    const lines = this.page
      .locator(".editor-instance .view-lines")
      .first()
      .locator(".view-line");
    const placed = await lines.evaluateAll((all) =>
      all.map((line) => [line.offsetTop, line.textContent]),
    );
    return placed
      .sort(([a], [b]) => a - b)
      .map(([, text]) => text.replaceAll("\u00a0", " "))
      .join("\n");
  }

  get board() {
    return this.page
      .frameLocator("iframe.webview")
      .frameLocator("#active-frame");
  }

  async keepIfFailed(context) {
    if (!context.passed) {
      await this.screenshot(
        `failed-${context.name.replaceAll(/\W+/g, "-")}.png`,
      );
    }
  }

  async screenshot(name) {
    if (screenshotPath(name)) {
      await this.page.screenshot({ path: screenshotPath(name) });
    }
  }
}
