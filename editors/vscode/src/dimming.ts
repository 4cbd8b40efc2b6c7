import * as vscode from "vscode";
import type { Middleware, Range } from "vscode-languageclient/node";

type Lens = vscode.CodeLens & { data?: { dim: Range } };

const DIM = vscode.window.createTextEditorDecorationType({
  opacity: "0.45",
  rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
});

/** Dims each rule whose lens says that it never held. */
export const dimming: Middleware = {
  async provideCodeLenses(document, token, next) {
    const { version } = document;
    const lenses: Lens[] | null | undefined = await next(document, token);
    if (!token.isCancellationRequested && document.version === version) {
      const ranges = (lenses ?? []).flatMap(({ data }) =>
        data ? [asRange(data.dim)] : [],
      );
      for (const editor of vscode.window.visibleTextEditors) {
        if (editor.document === document) {
          editor.setDecorations(DIM, ranges);
        }
      }
    }
    return lenses;
  },
};

export function asRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
