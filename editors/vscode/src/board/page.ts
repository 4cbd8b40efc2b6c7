import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** The page holds none of the user's text: that arrives in messages, and stays text. */
export function page(webview: vscode.Webview, extension: vscode.Uri): string {
  const nonce = randomUUID();
  const address = (...parts: string[]): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(extension, ...parts)).toString();
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
    <link rel="stylesheet" href="${address("media", "board.css")}">
    <title>Tactics board</title>
  </head>
  <body>
    <form id="situation" aria-label="Situation">
      <label>Mode <select name="mode"><option value="">unknown</option></select></label>
      <label>Owner <select name="owner"><option value="">unknown</option></select></label>
      <label>Time <input name="time" type="number" min="0" step="100"></label>
      <span class="pair">Score
        <input name="our" type="number" min="0" aria-label="Our goals"> :
        <input name="opp" type="number" min="0" aria-label="Their goals">
      </span>
      <label class="wide">Players <input name="players" placeholder="opp:9=-40,5 our:2=-38,4" spellcheck="false"></label>
    </form>
    <div id="pitch"></div>
    <p id="caption" role="status"></p>
    <ul id="notes" aria-label="Notes"></ul>
    <ul id="rules" aria-label="Rules"></ul>
    <script nonce="${nonce}" src="${address("dist", "board.js")}"></script>
  </body>
</html>`;
}
