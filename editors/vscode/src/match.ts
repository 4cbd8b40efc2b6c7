import * as path from "node:path";
import * as vscode from "vscode";
import type { Side } from "../../board/src/protocol";
import type { Server } from "./server";

export interface Choice {
  uri: string;
  side: Side;
}

/** As the server reports it, which also takes it back as the argument of its command. */
interface Chosen extends Choice {
  team: string;
}

const SET_MATCH = "coachlang.setMatch";
const UNSET_MATCH = "coachlang.unsetMatch";
/** A key of the workspace's state. */
const STORED = "match";

export function isSame(a: Choice | undefined, b: Choice | undefined): boolean {
  return a?.uri === b?.uri && a?.side === b?.side;
}

export async function pickRecording(
  script: vscode.TextDocument | undefined,
): Promise<string | undefined> {
  const chosen = await vscode.window.showOpenDialog({
    title: "Load a match",
    defaultUri:
      script && !script.isUntitled
        ? vscode.Uri.joinPath(script.uri, "..")
        : undefined,
    filters: { Recordings: ["rcg", "gz"] },
  });
  return chosen?.[0]?.toString();
}

function activeScript(): vscode.TextDocument | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document?.languageId === "clang" ? document : undefined;
}

/** The one match of the lenses and the board. The server holds it, and this outlives the server. */
export class ChosenMatch implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly item = vscode.window.createStatusBarItem(
    "coachlang.match",
    vscode.StatusBarAlignment.Right,
    101,
  );
  private readonly listeners: vscode.Disposable[];
  private chosen: Chosen | undefined;

  constructor(
    private readonly server: Server,
    private readonly state: vscode.Memento,
  ) {
    this.chosen = state.get(STORED);
    this.item.name = "CLang match";
    this.item.tooltip = "The match that the rules' lenses are about";
    this.item.command = SET_MATCH;
    const { registerCommand } = vscode.commands;
    this.listeners = [
      server.onNotification("coachlang/matchChosen", this.adopt.bind(this)),
      server.onDidStart(this.restore.bind(this)),
      vscode.window.onDidChangeActiveTextEditor(this.show.bind(this)),
      registerCommand("coachlang.chooseMatch", this.choose.bind(this)),
      registerCommand("coachlang.clearMatch", () =>
        server.execute(UNSET_MATCH),
      ),
    ];
  }

  get current(): Choice | undefined {
    return this.chosen;
  }

  /** `current` follows once the server has read the match. */
  set(choice: Choice | undefined, script: vscode.TextDocument): void {
    if (isSame(choice, this.chosen)) {
      return;
    }
    if (choice) {
      this.request({ uri: choice.uri, side: choice.side }, script);
    } else {
      void this.server.execute(UNSET_MATCH);
    }
  }

  /** The Explorer's menu gives a file. */
  private async choose(file?: vscode.Uri): Promise<void> {
    const script = activeScript();
    const uri = file?.toString() ?? (await pickRecording(script));
    if (uri) {
      this.request({ uri }, script);
    }
  }

  private request(wish: Partial<Choice>, script?: vscode.TextDocument): void {
    const scriptUri = script?.uri.toString();
    void this.server.execute(SET_MATCH, { ...wish, scriptUri });
  }

  private adopt({ match }: { match: Chosen | null }): void {
    this.chosen = match ?? undefined;
    void this.state.update(STORED, this.chosen);
    this.show();
    this.changed.fire();
  }

  private restore(): void {
    if (this.chosen) {
      void this.server.execute(SET_MATCH, this.chosen);
    }
  }

  private show(): void {
    if (this.chosen && activeScript()) {
      const { uri, team, side } = this.chosen;
      const file = path.posix.basename(vscode.Uri.parse(uri).path);
      // The status bar would take `$(name)` for an icon.
      const text = `Match: ${file} (${team || side})`;
      this.item.text = text.replaceAll("$(", "\\$(");
      this.item.show();
    } else {
      this.item.hide();
    }
  }

  dispose(): void {
    vscode.Disposable.from(
      this.item,
      this.changed,
      ...this.listeners,
    ).dispose();
  }
}
