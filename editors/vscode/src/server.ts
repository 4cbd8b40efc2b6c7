import * as vscode from "vscode";
import { LanguageClient, type StaticFeature } from "vscode-languageclient/node";
import { findBinary } from "./binary";

const experimental: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = {
      hoverImages: true,
      newFilesAreUntitled: true,
    };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

/** The server logs as much as its output channel is set to, unless `COACHLANG_LOG` is set. */
const LOG_LEVELS: Record<vscode.LogLevel, string> = {
  [vscode.LogLevel.Off]: "off",
  [vscode.LogLevel.Trace]: "trace",
  [vscode.LogLevel.Debug]: "debug",
  [vscode.LogLevel.Info]: "info",
  [vscode.LogLevel.Warning]: "warn",
  [vscode.LogLevel.Error]: "error",
};

/** The language server, which may be missing or restarting. */
export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel("coachlang", { log: true });
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;
  private current: LanguageClient | undefined;
  private restarting = Promise.resolve();

  constructor(private readonly extensionPath: string) {}

  get client(): LanguageClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  /** A request about a document. It has no answer while the server is down. */
  async ask<Result>(
    method: string,
    document: vscode.TextDocument,
    more: object = {},
  ): Promise<Result | undefined> {
    const textDocument =
      this.client?.code2ProtocolConverter.asTextDocumentIdentifier(document);
    return (
      (await this.client?.sendRequest<Result | null>(method, {
        textDocument,
        ...more,
      })) ?? undefined
    );
  }

  restart(): Promise<void> {
    this.restarting = this.restarting
      .then(() => this.stop())
      .then(() => this.start());
    return this.restarting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.current = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(String(error));
    });
  }

  private async start(): Promise<void> {
    let command: string;
    try {
      command = findBinary(this.extensionPath);
    } catch (error) {
      void this.reportMissing((error as Error).message);
      return;
    }
    this.log.info(`Starting ${command}`);
    const documentSelector = [
      { language: "clang", scheme: "file" },
      { language: "clang", scheme: "untitled" },
      { pattern: "**/coachlang.toml", scheme: "file" },
    ];
    const level = LOG_LEVELS[this.log.logLevel];
    const env = { COACHLANG_LOG: `coachlang=${level}`, ...process.env };
    this.current = new LanguageClient(
      "coachlang",
      { command, args: ["lsp"], options: { env } },
      { documentSelector, outputChannel: this.log },
    );
    this.current.registerFeature(experimental);
    // The client shows its own message if it cannot start.
    await this.current.start().catch(() => undefined);
    this.started.fire();
  }

  private async reportMissing(message: string): Promise<void> {
    this.log.error(message);
    if (await vscode.window.showErrorMessage(message, "Open Settings")) {
      await vscode.commands.executeCommand(
        "workbench.action.openSettings",
        "coachlang.server.path",
      );
    }
  }

  dispose(): void {
    this.started.dispose();
    this.log.dispose();
  }
}
