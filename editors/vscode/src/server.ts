import * as vscode from "vscode";
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  ExecuteCommandRequest,
  LanguageClient,
  type MessageActionItem,
  ShowMessageRequest,
  type ShowMessageRequestParams,
  State,
  type StaticFeature,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";
import { findBinary } from "./binary";
import { dimming } from "./dimming";

export const NOT_RUNNING =
  "The coachlang server is not running. See CLang: Show Log.";

const experimental: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = {
      hoverImages: true,
      matchChosen: true,
      newFilesAreUntitled: true,
      tests: true,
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

/** The server hears of test files and logs, but is not made their formatter or the like. */
function synchronizeOtherFiles(client: LanguageClient): void {
  const documentSelector = [
    { pattern: "**/*.test.toml", scheme: "file" },
    { pattern: "**/*.rcl", scheme: "file" },
  ];
  const syncKind: TextDocumentSyncKind = TextDocumentSyncKind.Incremental;
  const how = { id: "others", registerOptions: { documentSelector, syncKind } };
  client.getFeature(DidOpenTextDocumentNotification.method).register(how);
  client.getFeature(DidChangeTextDocumentNotification.method).register(how);
  client.getFeature(DidCloseTextDocumentNotification.method).register(how);
}

/** A list suits the server's questions better than buttons on a notification do. */
async function askInList({
  message,
  actions = [],
}: ShowMessageRequestParams): Promise<MessageActionItem | null> {
  const chosen = await vscode.window.showQuickPick(
    actions.map((action) => ({ label: action.title, action })),
    { title: message, ignoreFocusOut: true },
  );
  return chosen?.action ?? null;
}

/** The language server, which may be missing or restarting. */
export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel("coachlang", { log: true });
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;
  private readonly stopped = new vscode.EventEmitter<void>();
  readonly onDidStop = this.stopped.event;
  private readonly handlers = new Map<string, (params: unknown) => void>();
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

  /** Runs a command of the server's. */
  async execute(command: string, ...rest: object[]): Promise<void> {
    if (!this.client) {
      void vscode.window.showErrorMessage(NOT_RUNNING);
    }
    await this.client?.sendRequest(ExecuteCommandRequest.type, {
      command,
      arguments: rest,
    });
  }

  /** Takes effect when the server next starts. */
  onNotification(
    method: string,
    handler: (params: never) => void,
  ): vscode.Disposable {
    this.handlers.set(method, handler as (params: unknown) => void);
    return new vscode.Disposable(() => this.handlers.delete(method));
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
    const client = new LanguageClient(
      "coachlang",
      { command, args: ["lsp"], options: { env } },
      { documentSelector, outputChannel: this.log, middleware: dimming },
    );
    this.current = client;
    client.registerFeature(experimental);
    client.onRequest(ShowMessageRequest.type, askInList);
    for (const [method, handler] of this.handlers) {
      client.onNotification(method, handler);
    }
    // The client also starts the server again by itself, after a crash.
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) {
        client.start().then(
          () => {
            synchronizeOtherFiles(client);
            this.started.fire();
          },
          () => undefined,
        );
      } else if (newState === State.Stopped) {
        this.stopped.fire();
      }
    });
    // The client shows its own message if it cannot start.
    await client.start().catch(() => undefined);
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
    this.stopped.dispose();
    this.log.dispose();
  }
}
