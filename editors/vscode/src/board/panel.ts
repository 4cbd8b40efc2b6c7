import * as path from "node:path";
import * as vscode from "vscode";
import type { WorkspaceEdit } from "vscode-languageclient/node";
import type { Server } from "../server";
import { Lights, rangeOf } from "./lights";
import type { Board, Gesture, Place, Situation, ToView } from "./messages";
import { page } from "./page";

/** The one tactics board. It relays gestures to the server, and answers to the web view. */
export class BoardPanel {
  private static open: BoardPanel | undefined;

  private readonly panel: vscode.WebviewPanel;
  private readonly lights = new Lights();
  private situation: Situation | undefined;
  private board: Board | undefined;
  private position: vscode.Position | undefined;
  private cursorFile: vscode.Uri | undefined;
  /** The file that the last drag changed. */
  private edited: vscode.Uri | undefined;
  private isAsking = false;
  private isOutdated = false;
  private isClosed = false;

  static show(extension: vscode.Uri, server: Server, uri?: vscode.Uri): void {
    const editors = [
      vscode.window.activeTextEditor,
      ...vscode.window.visibleTextEditors,
    ];
    const editor = editors.find(
      (each) =>
        each?.document.languageId === "clang" &&
        (!uri || each.document.uri.toString() === uri.toString()),
    );
    if (editor) {
      BoardPanel.open ??= new BoardPanel(extension, server, editor);
      BoardPanel.open.panel.reveal(undefined, true);
      BoardPanel.open.follow(editor);
    }
  }

  private constructor(
    extension: vscode.Uri,
    private readonly server: Server,
    private editor: vscode.TextEditor,
  ) {
    const localResourceRoots = ["dist", "media"].map((folder) =>
      vscode.Uri.joinPath(extension, folder),
    );
    const where = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    this.panel = vscode.window.createWebviewPanel(
      "coachlang.board",
      "Tactics",
      where,
      { enableScripts: true, localResourceRoots },
    );
    this.panel.webview.html = page(this.panel.webview, extension);

    const refresh = (): void => void this.refresh();
    const listeners = vscode.Disposable.from(
      this.lights,
      this.panel.webview.onDidReceiveMessage((gesture: Gesture) => {
        this.act(gesture).catch((error: unknown) => {
          this.report(error);
        });
      }),
      vscode.window.onDidChangeActiveTextEditor((active) => {
        this.follow(active);
      }),
      vscode.window.onDidChangeTextEditorSelection((event) => {
        this.follow(event.textEditor);
      }),
      // The server publishes after each change to a script, to a file that it uses or to its settings.
      vscode.languages.onDidChangeDiagnostics(refresh),
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.document.languageId === "clang") {
          setTimeout(refresh);
        }
      }),
      server.onDidStart(refresh),
    );
    this.panel.onDidDispose(() => {
      BoardPanel.open = undefined;
      this.isClosed = true;
      listeners.dispose();
    });
  }

  /** A file that the shown script uses does not take the board over while that script is open. */
  private follow(editor: vscode.TextEditor | undefined): void {
    if (editor?.document.languageId !== "clang") {
      return;
    }
    const used =
      this.board?.files
        .slice(0, -1)
        .map((file) => vscode.Uri.parse(file).toString()) ?? [];
    if (
      this.editor.document.isClosed ||
      !used.includes(editor.document.uri.toString())
    ) {
      this.editor = editor;
    }
    this.position = editor.selection.active;
    this.cursorFile = editor.document.uri;
    void this.refresh();
  }

  /** One request at a time; whatever happens meanwhile is covered by one more. */
  private async refresh(): Promise<void> {
    this.isOutdated = true;
    if (this.isAsking) {
      return;
    }
    this.isAsking = true;
    while (this.isOutdated && this.situation && !this.isClosed) {
      this.isOutdated = false;
      await this.draw(this.situation).catch((error: unknown) => {
        this.report(error);
      });
    }
    this.isAsking = false;
  }

  private async draw(situation: Situation): Promise<void> {
    const { document } = this.editor;
    const convert = this.server.client?.code2ProtocolConverter;
    const cursor = {
      position: convert?.asPosition(this.position),
      cursorFile: this.cursorFile && convert?.asUri(this.cursorFile),
    };
    const board = await this.server.ask<Board>("coachlang/board", document, {
      situation,
      ...cursor,
    });
    if (this.isClosed) {
      return;
    }
    this.board = board;
    this.lights.show(board);
    const file = path.basename(document.fileName);
    this.panel.title = `Tactics: ${file}`;
    this.send(
      board
        ? { kind: "board", board, file }
        : {
            kind: "problem",
            text: "The script is closed, or the server is not running.",
          },
    );
  }

  private async act(gesture: Gesture): Promise<void> {
    switch (gesture.kind) {
      case "situation":
        this.situation = gesture.situation;
        return this.refresh();
      case "reveal":
        return this.reveal(gesture.place);
      case "move": {
        const { handle, to, revision } = gesture;
        const answer = await this.server.ask<WorkspaceEdit>(
          "coachlang/movePoint",
          this.editor.document,
          { handle, to, revision, situation: this.situation },
        );
        const edit =
          await this.server.client?.protocol2CodeConverter.asWorkspaceEdit(
            answer,
          );
        if (edit) {
          this.edited = edit.entries()[0]?.[0] ?? this.edited;
          await vscode.workspace.applyEdit(edit);
        }
        return this.refresh();
      }
      case "undo":
      case "redo":
        await vscode.window.showTextDocument(
          this.edited ?? this.editor.document.uri,
          { viewColumn: this.editor.viewColumn },
        );
        await vscode.commands.executeCommand(gesture.kind);
        this.panel.reveal();
    }
  }

  private async reveal(place: Place): Promise<void> {
    const file = this.board?.files[place[0]];
    if (file) {
      // A tab of its own, or the script's preview tab would be replaced and closed.
      await vscode.window.showTextDocument(this.editor.document, {
        viewColumn: this.editor.viewColumn,
        preview: false,
        preserveFocus: true,
      });
      const { start, end } = rangeOf(place);
      const editor = await vscode.window.showTextDocument(
        vscode.Uri.parse(file),
        {
          viewColumn: this.editor.viewColumn,
          selection: new vscode.Range(start, end),
        },
      );
      editor.selection = new vscode.Selection(end, start);
    }
  }

  private report(error: unknown): void {
    this.send({
      kind: "problem",
      text: error instanceof Error ? error.message : String(error),
    });
  }

  private send(message: ToView): void {
    if (!this.isClosed) {
      void this.panel.webview.postMessage(message);
    }
  }
}
