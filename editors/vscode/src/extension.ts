import * as vscode from "vscode";
import { registerBoard } from "./board/panel";
import { build } from "./build";
import { ChosenMatch } from "./match";
import { registerSend } from "./send";
import { Server } from "./server";
import { suggestFurther } from "./suggest";
import { pinTarget, TargetStatus } from "./target";
import { Tests } from "./testing";

let server: Server | undefined;

export async function activate(
  context: vscode.ExtensionContext,
): Promise<void> {
  const running = new Server(context.extensionPath);
  server = running;
  const match = new ChosenMatch(running, context.workspaceState);
  const { registerCommand, registerTextEditorCommand } = vscode.commands;
  context.subscriptions.push(
    running,
    match,
    new TargetStatus(running),
    new Tests(running),
    vscode.workspace.onDidChangeTextDocument(suggestFurther),
    registerBoard(context, running, match),
    registerSend(context),
    registerTextEditorCommand(
      "coachlang.build",
      (editor) => void build(running, editor.document),
    ),
    registerTextEditorCommand(
      "coachlang.pinTarget",
      (editor) => void pinTarget(editor.document),
    ),
    registerCommand("coachlang.restart", () => running.restart()),
    registerCommand("coachlang.showLog", () => {
      running.log.show(true);
    }),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("coachlang.server.path")) {
        void running.restart();
      }
    }),
  );
  await running.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
