import * as vscode from "vscode";
import { NOT_RUNNING, type Server } from "./server";

interface TargetInfo {
  target: string;
  readsAs2001: boolean;
}

/** The active script's target, in the status bar. */
export class TargetStatus implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    "coachlang.target",
    vscode.StatusBarAlignment.Right,
    100,
  );
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly server: Server) {
    this.item.name = "CLang target";
    this.item.tooltip = "The version of CLang that this script is checked for";
    this.item.command = "coachlang.pinTarget";
    const update = (): void => void this.update();
    this.listeners = [
      vscode.window.onDidChangeActiveTextEditor(update),
      vscode.languages.onDidChangeDiagnostics(update),
      server.onDidStart(update),
      server.onDidStop(update),
    ];
  }

  private async update(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    const asked =
      document?.languageId === "clang"
        ? this.server.ask<TargetInfo>("coachlang/target", document)
        : undefined;
    const info = await asked?.catch(() => undefined);
    if (!info) {
      this.item.hide();
      return;
    }
    const reading =
      info.readsAs2001 && info.target === "any" ? " (read as 2001)" : "";
    this.item.text = `Target: ${info.target}${reading}`;
    this.item.show();
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }
}

export async function pinTarget(document: vscode.TextDocument): Promise<void> {
  const top = new vscode.Range(0, 0, 0, 0);
  const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    top,
    "source.pinTarget",
  );
  if (actions.length === 0) {
    void vscode.window.showErrorMessage(NOT_RUNNING);
    return;
  }
  const chosen = await vscode.window.showQuickPick(
    actions.map(({ title, edit }) => ({ label: title, edit })),
    { placeHolder: "The version of CLang to check this script for" },
  );
  if (chosen?.edit) {
    await vscode.workspace.applyEdit(chosen.edit);
  }
}
