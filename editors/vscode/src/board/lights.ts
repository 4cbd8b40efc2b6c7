import * as vscode from "vscode";
import type { Board, Place } from "./messages";

export function rangeOf([, ...position]: Place): vscode.Range {
  return new vscode.Range(...position);
}

/** Marks in the text the rules that hold: by colour, and by words at the end of the first line. */
export class Lights implements vscode.Disposable {
  private readonly glow = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: "rgba(64, 192, 96, 0.14)",
    overviewRulerColor: new vscode.ThemeColor("testing.iconPassed"),
  });
  private readonly tick = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    after: {
      contentText: "✓ holds",
      margin: "0 0 0 2ch",
      color: new vscode.ThemeColor("testing.iconPassed"),
    },
  });

  show(board: Board | undefined): void {
    const holding = board?.rules.filter((rule) => rule.state === "holds") ?? [];
    const files =
      board?.files.map((file) => vscode.Uri.parse(file).toString()) ?? [];
    for (const editor of vscode.window.visibleTextEditors) {
      const file = files.indexOf(editor.document.uri.toString());
      const ranges = holding
        .filter((rule) => rule.place[0] === file)
        .map((rule) => rangeOf(rule.place));
      editor.setDecorations(this.glow, ranges);
      editor.setDecorations(
        this.tick,
        ranges.map((range) => range.with({ end: range.start })),
      );
    }
  }

  dispose(): void {
    this.glow.dispose();
    this.tick.dispose();
  }
}
