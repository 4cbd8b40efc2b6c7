import * as vscode from "vscode";
import type { Location } from "vscode-languageclient/node";
import type { Server } from "./server";

interface Outcome {
  script: string | null;
  report: string[];
  errors: { location: Location; message: string }[];
}

const SERVERS = [
  {
    label: "Server 19",
    description: "rcssserver 15.1 and later",
    version: "19",
  },
  { label: "Server 11", description: "rcssserver 11 to 15.0.0", version: "11" },
];

/** Opens the lines to send beside the script, or goes to what prevents them. */
export async function build(
  server: Server,
  document: vscode.TextDocument,
): Promise<void> {
  const chosen = await vscode.window.showQuickPick(SERVERS, {
    title: "Build for which server?",
  });
  const outcome =
    chosen &&
    (await server.ask<Outcome>("coachlang/build", document, {
      server: chosen.version,
    }));
  if (!outcome || !server.client) {
    return;
  }
  const [error] = outcome.errors;
  if (error) {
    const { uri, range } = server.client.protocol2CodeConverter.asLocation(
      error.location,
    );
    await vscode.window.showTextDocument(uri, { selection: range });
    // A notification makes links of `[text](target)`, and the message may quote the script.
    void vscode.window.showErrorMessage(
      `Built nothing: ${error.message.replaceAll("](", "] (")}`,
    );
    return;
  }
  const built = await vscode.workspace.openTextDocument({
    language: "clang",
    content: outcome.script ?? "",
  });
  await vscode.window.showTextDocument(built, vscode.ViewColumn.Beside);
  if (outcome.report.length > 0) {
    server.log.info(
      `Built ${document.fileName}:\n${outcome.report.join("\n")}`,
    );
    if (
      await vscode.window.showInformationMessage(
        "The script was changed to suit the server.",
        "Show What Changed",
      )
    ) {
      server.log.show(true);
    }
  }
}
