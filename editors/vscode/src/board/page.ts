import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** The page holds none of the user's text: that arrives in messages, and stays text. */
export function page(webview: vscode.Webview, dist: vscode.Uri): string {
  const nonce = randomUUID();
  const address = (name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
    <link rel="stylesheet" href="${address("board.css")}">
    <title>Tactics board</title>
  </head>
  <body>
    <script nonce="${nonce}" src="${address("board.js")}"></script>
  </body>
</html>`;
}
