// All that passes between the page and what shows it. Files are URIs.

import type { Cursor, Position, Side } from "./protocol";

/** What the page asks of its host. A rejection's message is shown to the user. */
export interface Host {
  /** Sends a request to the server, adding the script as `textDocument`. Null if that is closed. */
  ask(method: string, params: object): Promise<unknown>;
  /** Makes a `WorkspaceEdit`. The server may learn of it later. */
  apply(edit: object): Promise<void>;
  save(files: string[]): Promise<void>;
  reveal(file: string, start: Position, end: Position): Promise<void>;
  /** Lets the user pick a recording. */
  chooseMatch(): Promise<string | undefined>;
  /** Keeps some JSON for the next `mount`. */
  store(state: object): Promise<void>;
}

/** What a host tells the page. */
export interface Page {
  /** The script, a file that it uses, its settings or the editor's cursor may have changed. */
  changed(cursor?: Cursor): void;
  /** Without a file, it closes the match. */
  openMatch(file: string | undefined, side?: Side): void;
}
