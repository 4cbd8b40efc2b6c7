// What passes between the extension and the web view.

import type { Host } from "../../../board/src/host";
import type { Cursor, Side } from "../../../board/src/protocol";

export type ToView =
  | { kind: "start"; stored: object | undefined }
  | { kind: "changed"; cursor?: Cursor }
  | { kind: "match"; uri?: string; side?: Side }
  | { kind: "answer"; id: number; result?: unknown; error?: string };

export type FromView =
  | { kind: "ready" }
  | { kind: "call"; id: number; name: keyof Host; args: unknown[] };
