// The server's requests for the board; see docs/protocol.md.

export type Point = [x: number, y: number];

export interface Position {
  line: number;
  character: number;
}

/** An index into `Board.files`, then a start and an end. */
export type Location = [
  file: number,
  line: number,
  character: number,
  endLine: number,
  endCharacter: number,
];

export interface Cursor {
  cursorFile: string;
  position: Position;
}

export interface Situation {
  ball?: Point;
  mode?: string;
  owner?: string;
  time?: number;
  score?: [our: number, opp: number];
  players?: string[];
}

export type Side = "left" | "right";

/** A frame of a match, as one team sees it. */
export interface Moment {
  uri: string;
  side: Side;
  frame: number;
}

export type Scene = Partial<Cursor> & { situation?: Situation; match?: Moment };

export interface Rule {
  id: number;
  name: string;
  label?: string;
  /** The page marks as `waiting` what it did not ask about. */
  state: "holds" | "undecided" | "fails" | "off" | "waiting";
  reason: string;
  place: Location;
  /** The rules that are written directly inside it. */
  nested: Rule[];
}

export interface Board {
  revision: string;
  title: string;
  svg: string;
  /** The script's own file is last. */
  files: string[];
  sources: Location[];
  notes: string[];
  rules: Rule[];
  chosen: number | null;
  situation: Situation;
  modes: string[];
}

export interface Drag {
  revision: string;
  handle: string;
  by: Point;
}

/** The rest of it is for the server alone. */
export interface Undo {
  file: string;
}

export interface Change {
  /** A `WorkspaceEdit`. */
  edit: object;
  undo: Undo;
}

/** From a frame up to, but not with, another. */
export type Run = [first: number, end: number];

export interface Match {
  teams: Record<Side, string>;
  frames: number;
  flaws: string;
  rules: { id: number; runs: Run[] }[];
}

/** SVG path data. */
export interface BallMap {
  holds: string;
  undecided: string;
  /** One of the two covers the whole ground. */
  isUniform: boolean;
}

export interface Finding {
  kind: string;
  message: string;
  situation: Situation;
  place: Location | null;
}

export interface Survey {
  findings: Finding[];
  open: string[];
}

/** The parameters and the result of each `coachlang/…`. */
export interface Requests {
  board: [Scene & { width: number; preview?: Drag; only?: number[] }, Board];
  drag: [Drag, Change];
  revert: [Undo, Partial<Change>];
  map: [Scene, BallMap];
  survey: [object, Survey];
  setUp: [Scene, Situation];
  newTest: [Scene & { name: string }, { edit: object; file: string }];
  match: [{ match: Moment }, Match];
}

export function withNested(rule: Rule): Rule[] {
  return [rule, ...rule.nested.flatMap(withNested)];
}
