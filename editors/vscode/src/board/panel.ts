import * as path from "node:path";
import * as vscode from "vscode";
import type { WorkspaceEdit } from "vscode-languageclient/node";
import type { Host } from "../../../board/src/host";
import type { Board, Cursor, Position } from "../../../board/src/protocol";
import { type Choice, type ChosenMatch, isSame, pickRecording } from "../match";
import type { Server } from "../server";
import { Lights } from "./lights";
import type { FromView, ToView } from "./messages";
import { page } from "./page";

/** The keys of the workspace's state. */
const STORED = "board";
const SCRIPT = "board.script";
const VIEW_TYPE = "coachlang.board";

/** The part of the page's state that concerns others. */
interface Stored {
  match?: Choice;
}

/** The command that opens the one tactics board, and what brings it back after a reload. */
export function registerBoard(
  context: vscode.ExtensionContext,
  server: Server,
  match: ChosenMatch,
): vscode.Disposable {
  let open: BoardPanel | undefined;
  const fill = (panel: vscode.WebviewPanel, script: vscode.TextDocument) => {
    panel.onDidDispose(() => (open = undefined));
    return new BoardPanel(context, server, match, panel, script);
  };
  const show = (uri?: vscode.Uri): void => {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const editor = [activeTextEditor, ...visibleTextEditors].find(
      (each) =>
        each?.document.languageId === "clang" &&
        (!uri || each.document.uri.toString() === uri.toString()),
    );
    if (editor) {
      const where = {
        viewColumn: vscode.ViewColumn.Beside,
        preserveFocus: true,
      };
      open ??= fill(
        vscode.window.createWebviewPanel(VIEW_TYPE, "Tactics", where),
        editor.document,
      );
      open.panel.reveal(undefined, true);
      open.follow(editor);
    }
  };
  return vscode.Disposable.from(
    vscode.commands.registerCommand("coachlang.openBoard", show),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(panel) {
        const uri = vscode.Uri.parse(context.workspaceState.get(SCRIPT, ""));
        const script = await vscode.workspace
          .openTextDocument(uri)
          .then(undefined, () => undefined);
        if (script && !open) {
          open = fill(panel, script);
          open.follow(
            vscode.window.visibleTextEditors.find(
              (it) => it.document === script,
            ),
          );
        } else {
          panel.dispose();
        }
      },
    }),
  );
}

/** The page's host in VS Code. */
class BoardPanel implements Host {
  private readonly lights = new Lights();
  /** Those that the script uses. */
  private used: string[] = [];
  private cursor: Cursor | undefined;
  private column = vscode.ViewColumn.One;
  private isClosed = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly match: ChosenMatch,
    readonly panel: vscode.WebviewPanel,
    private script: vscode.TextDocument,
  ) {
    const dist = vscode.Uri.joinPath(context.extensionUri, "dist");
    panel.webview.options = { enableScripts: true, localResourceRoots: [dist] };
    panel.webview.html = page(panel.webview, dist);
    void context.workspaceState.update(SCRIPT, script.uri.toString());

    const changed = (): void => {
      this.send({ kind: "changed" });
    };
    const listeners = vscode.Disposable.from(
      this.lights,
      panel.webview.onDidReceiveMessage(this.receive.bind(this)),
      vscode.window.onDidChangeActiveTextEditor(this.follow.bind(this)),
      vscode.window.onDidChangeTextEditorSelection((event) => {
        // An edit of the board's moves the cursors of other editors too.
        if (event.textEditor === vscode.window.activeTextEditor) {
          this.follow(event.textEditor);
        }
      }),
      // The server publishes after each change to a script, to a file that it uses or to its settings.
      vscode.languages.onDidChangeDiagnostics(changed),
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.document.languageId === "clang") {
          changed();
        }
      }),
      server.onDidStart(changed),
      match.onDidChange(this.showMatch.bind(this)),
      // A hidden page is unloaded, so its marks would go stale.
      panel.onDidChangeViewState(() => {
        if (!panel.visible) {
          this.lights.show(undefined);
        }
      }),
    );
    panel.onDidDispose(() => {
      this.isClosed = true;
      listeners.dispose();
    });
  }

  /** A file that the shown script uses does not take the board over while that script is open. */
  follow(editor: vscode.TextEditor | undefined): void {
    if (editor?.document.languageId !== "clang") {
      return;
    }
    const { document, selection } = editor;
    const cursorFile = document.uri.toString();
    const isOwn = document === this.script || this.used.includes(cursorFile);
    if (this.script.isClosed || !isOwn) {
      this.script = document;
      void this.context.workspaceState.update(SCRIPT, cursorFile);
    }
    const { line, character } = selection.active;
    this.cursor = { cursorFile, position: { line, character } };
    this.column = editor.viewColumn ?? this.column;
    this.send({ kind: "changed", cursor: this.cursor });
  }

  private async receive(message: FromView): Promise<void> {
    if (message.kind === "ready") {
      const stored = this.context.workspaceState.get<object>(STORED);
      this.send({ kind: "start", stored });
      this.send({ kind: "changed", cursor: this.cursor });
      this.showMatch();
      return;
    }
    const { id, name, args } = message;
    try {
      const method = this[name].bind(this) as (...args: unknown[]) => unknown;
      this.send({ kind: "answer", id, result: await method(...args) });
    } catch (error) {
      const text = error instanceof Error ? error.message : String(error);
      this.send({ kind: "answer", id, error: text });
    }
  }

  private send(message: ToView): void {
    if (!this.isClosed) {
      void this.panel.webview.postMessage(message);
    }
  }

  async ask(method: string, params: object): Promise<unknown> {
    let answer: unknown;
    try {
      return (answer = await this.server.ask(method, this.script, params));
    } finally {
      if (method === "coachlang/board" && !this.isClosed) {
        this.mark(answer as Board | undefined);
      }
    }
  }

  private mark(board: Board | undefined): void {
    const used = board?.files.slice(0, -1);
    this.used = used?.map((it) => vscode.Uri.parse(it).toString()) ?? this.used;
    this.lights.show(board);
    this.panel.title = `Tactics: ${path.basename(this.script.fileName)}`;
  }

  async apply(edit: object): Promise<void> {
    const convert = this.server.client?.protocol2CodeConverter;
    const converted = await convert?.asWorkspaceEdit(edit as WorkspaceEdit);
    if (!converted || !(await vscode.workspace.applyEdit(converted))) {
      throw new Error("VS Code did not take the edit");
    }
  }

  async save(files: string[]): Promise<void> {
    for (const file of files) {
      const document = await vscode.workspace.openTextDocument(
        vscode.Uri.parse(file),
      );
      if (document.isDirty && !(await document.save())) {
        throw new Error(`VS Code did not save ${document.fileName}`);
      }
    }
  }

  async reveal(file: string, start: Position, end: Position): Promise<void> {
    // A tab of its own, or the script's preview tab would be replaced and closed.
    await vscode.window.showTextDocument(this.script, {
      viewColumn: this.column,
      preview: false,
      preserveFocus: true,
    });
    // The cursor goes to the start, which says what is chosen.
    const selection = new vscode.Selection(
      end.line,
      end.character,
      start.line,
      start.character,
    );
    const editor = await vscode.window.showTextDocument(
      vscode.Uri.parse(file),
      {
        viewColumn: this.column,
        selection,
      },
    );
    editor.selection = selection;
  }

  chooseMatch(): Promise<string | undefined> {
    return pickRecording(this.script);
  }

  async store(state: Stored): Promise<void> {
    const { workspaceState } = this.context;
    if (!isSame(state.match, workspaceState.get<Stored>(STORED)?.match)) {
      this.match.set(state.match, this.script);
    }
    await workspaceState.update(STORED, state);
  }

  private showMatch(): void {
    this.send({ kind: "match", ...this.match.current });
  }
}
