import * as vscode from "vscode";
import { type Board, type Rule, withNested } from "../../../board/src/protocol";

function holds(rule: Rule): boolean {
  return rule.state === "holds";
}

function linesOf({ place: [, first, , last] }: Rule): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** The lines of a rule, less those of each rule inside it that does not hold. */
function litLines(rule: Rule): number[] {
  const others = withNested(rule).filter((inner) => !holds(inner));
  const dark = new Set(others.flatMap(linesOf));
  return linesOf(rule).filter((line) => !dark.has(line));
}

function atLines(lines: number[]): vscode.Range[] {
  return [...new Set(lines)].map((line) => new vscode.Range(line, 0, line, 0));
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
    const files =
      board?.files.map((file) => vscode.Uri.parse(file).toString()) ?? [];
    for (const editor of vscode.window.visibleTextEditors) {
      const file = files.indexOf(editor.document.uri.toString());
      const rules = board?.rules.filter((rule) => rule.place[0] === file) ?? [];
      const holding = rules.filter(holds);
      const firstLines = holding
        .flatMap(withNested)
        .filter(holds)
        .map((rule) => rule.place[1]);
      editor.setDecorations(this.glow, atLines(holding.flatMap(litLines)));
      editor.setDecorations(this.tick, atLines(firstLines));
    }
  }

  dispose(): void {
    this.glow.dispose();
    this.tick.dispose();
  }
}
