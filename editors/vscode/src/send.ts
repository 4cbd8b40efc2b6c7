import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import * as vscode from "vscode";
import { findBinary } from "./binary";

const WAYS = [
  {
    label: "Send and Watch",
    description: "Stay for the match, and send what each save changes",
    flags: ["--watch"],
  },
  {
    label: "Send Once",
    description: "The server takes no other coach for this team afterwards",
    flags: [],
  },
];

/**
 * A program in a terminal that stays open after it ends. VS Code's own terminals would expand
 * `${…}` in the arguments, and start the program again when the window is restored.
 */
class Program implements vscode.Pseudoterminal {
  private readonly written = new vscode.EventEmitter<string>();
  readonly onDidWrite = this.written.event;
  private readonly keys = new PassThrough();
  private child: ChildProcessWithoutNullStreams | undefined;

  constructor(
    private readonly binary: string,
    private readonly args: string[],
    private readonly cwd: string,
  ) {}

  open(): void {
    const screen = new PassThrough({ encoding: "utf8" });
    screen.on("data", (text: string) => {
      this.written.fire(text.replaceAll("\n", "\r\n"));
    });
    const child = spawn(this.binary, this.args, { cwd: this.cwd });
    this.child = child;
    child.stdout.pipe(screen, { end: false });
    child.stderr.pipe(screen, { end: false });
    child.on("error", (error) => screen.write(`${error.message}\n`));
    // A line that is typed as the program ends has nowhere to go.
    child.stdin.on("error", () => undefined);

    const lines = createInterface({
      input: this.keys,
      output: screen,
      terminal: true,
      prompt: "",
    });
    lines.on("line", (line) => child.stdin.write(`${line}\n`));
    lines.on("SIGINT", () => {
      this.close();
    });
    // Without a listener, Ctrl+Z would suspend every extension.
    lines.on("SIGTSTP", () => undefined);
    child.on("close", () => {
      lines.close();
    });
  }

  handleInput(data: string): void {
    // Ctrl+D would end the reading of keys, and so that of Ctrl+C.
    this.keys.write(data.replaceAll("\x04", ""));
  }

  close(): void {
    this.child?.kill("SIGINT");
  }
}

/** "CLang: Send to a Server": asks for the team, and runs `coachlang send` in a terminal. */
export function registerSend(
  context: vscode.ExtensionContext,
): vscode.Disposable {
  return vscode.commands.registerTextEditorCommand(
    "coachlang.send",
    (editor) =>
      void send(context, editor.document).catch((error: unknown) =>
        vscode.window.showErrorMessage(
          error instanceof Error ? error.message : String(error),
        ),
      ),
  );
}

async function send(
  context: vscode.ExtensionContext,
  document: vscode.TextDocument,
): Promise<void> {
  if (document.uri.scheme !== "file") {
    throw new Error("Save the script to a file, and then send it.");
  }
  const binary = findBinary(context.extensionPath);
  // VS Code hides an untrusted workspace's host and port; see `restrictedConfigurations`.
  const settings = vscode.workspace.getConfiguration("coachlang.send");
  const host = settings.get("host", "127.0.0.1");
  const port = String(settings.get("port", 6002));
  const players = String(settings.get("players", 11));

  const title = `Send to ${host}:${port}`;
  const team = await vscode.window.showInputBox({
    title,
    prompt: "The team's name, as its players give it",
    value: context.workspaceState.get("team", ""),
    ignoreFocusOut: true,
  });
  if (!team) {
    return;
  }
  const way = await vscode.window.showQuickPick(WAYS, {
    title,
    ignoreFocusOut: true,
  });
  if (!way) {
    return;
  }
  if (document.isDirty && !(await document.save())) {
    throw new Error("Sent nothing, because the script could not be saved.");
  }
  await context.workspaceState.update("team", team);

  const flags = Object.entries({ team, host, port, players }).map(
    ([flag, value]) => `--${flag}=${value}`,
  );
  const file = document.uri.fsPath;
  const args = ["send", ...flags, ...way.flags, file];
  const pty = new Program(binary, args, path.dirname(file));
  const terminal = vscode.window.createTerminal({
    name: `Coach of ${team}`,
    pty,
    isTransient: true,
  });
  context.subscriptions.push({
    dispose: () => {
      pty.close();
    },
  });
  terminal.show();
}
