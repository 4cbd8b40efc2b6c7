import * as vscode from "vscode";

/** A `# coachlang:` comment that ends where a value, or a name in a folder, must follow. */
const UNFINISHED = /#\s*coachlang:\s*(uses (.*\/)?|(target|layout)=|allow\()$/;

/** Opens the list again after a completion that is only a step, such as a folder. */
export function suggestFurther(event: vscode.TextDocumentChangeEvent): void {
  const { document, contentChanges, reason } = event;
  const [change] = contentChanges;
  const isTyped =
    document.languageId === "clang" &&
    document === vscode.window.activeTextEditor?.document &&
    reason === undefined;
  if (!isTyped || !change?.text || change.text.includes("\n")) {
    return;
  }
  const { line, character } = change.range.start;
  const end = character + change.text.length;
  if (UNFINISHED.test(document.lineAt(line).text.slice(0, end))) {
    void vscode.commands.executeCommand("editor.action.triggerSuggest");
  }
}
