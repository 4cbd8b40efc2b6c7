// What passes between the server, the extension and the web view.

export type Point = [x: number, y: number];

/** An index into `Board.files`, then a start and an end. */
export type Place = [
  file: number,
  line: number,
  character: number,
  endLine: number,
  endCharacter: number,
];

export interface Situation {
  ball?: Point;
  mode?: string;
  owner?: string;
  time?: number;
  score?: [our: number, opp: number];
  players?: string[];
}

export interface Rule {
  name: string;
  state: "holds" | "undecided" | "fails" | "off";
  reason: string;
  place: Place;
  /** The rules that are written directly inside it. */
  nested: Rule[];
}

export interface Board {
  revision: string;
  title: string;
  svg: string;
  files: string[];
  sources: Place[];
  notes: string[];
  rules: Rule[];
  modes: string[];
}

export type ToView =
  | { kind: "board"; board: Board; file: string }
  | { kind: "problem"; text: string };

export type Gesture =
  | { kind: "situation"; situation: Situation }
  | { kind: "reveal"; place: Place }
  | { kind: "move"; handle: string; to: Point; revision: string }
  | { kind: "undo" | "redo" };
