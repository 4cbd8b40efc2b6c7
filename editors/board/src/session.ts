import { fileName } from "./dom";
import type { Host } from "./host";
import { latest } from "./latest";
import type {
  Board,
  Cursor,
  Drag,
  Location,
  Moment,
  Requests,
  Scene,
  Situation,
  Undo,
} from "./protocol";
import { completed, Sight } from "./sight";

/** The board's own edits of one script. A step of several is a key that was held. */
export interface History {
  done: Undo[][];
  undone: Undo[][];
  unsaved: string[];
}

/** What survives a reload. */
export interface State {
  situation: Situation;
  match?: Moment;
  /** Whether the match's frame is shown, or else the situation. */
  showsMatch: boolean;
  histories: Record<string, History>;
}

const FIRST_STATE: State = {
  situation: { ball: [0, 0], mode: "play_on", time: 0, score: [0, 0] },
  showsMatch: false,
  histories: {},
};

/** What the board is about, and the server's last answer. The parts of the page share it. */
export class Session {
  readonly state: State;
  cursor: Cursor | undefined;
  /** Of the pitch, in pixels. */
  width = 920;
  /** The drag of a handle that is not yet in the text. */
  preview: (() => Drag) | undefined;
  /** Undefined while the server has no answer. */
  board: Board | undefined;
  readonly sight = new Sight(() => void this.refresh());
  private readonly listeners = new Set<(board: Board | undefined) => void>();

  constructor(
    readonly host: Host,
    stored: object | undefined,
    readonly say: (text: string, isFailure?: boolean) => void,
  ) {
    this.state = { ...structuredClone(FIRST_STATE), ...stored };
  }

  /** Returns what ends the listening. */
  listen(listener: (board: Board | undefined) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  async ask<Name extends keyof Requests>(
    name: Name,
    params: Requests[Name][0],
  ): Promise<Requests[Name][1]> {
    const answer = await this.host.ask(`coachlang/${name}`, params);
    if (!answer) {
      throw new Error("the script is closed, or the server is not running");
    }
    return answer;
  }

  /** Shows why some work failed, if it does. */
  attempt(work: Promise<unknown>): Promise<void> {
    return work.then(
      () => undefined,
      (error: unknown) => {
        const text = error instanceof Error ? error.message : String(error);
        const sentence = text.charAt(0).toUpperCase() + text.slice(1);
        this.say(sentence.replace(/\.?$/, "."), true);
      },
    );
  }

  get scene(): Scene {
    const { situation, match, showsMatch } = this.state;
    return { ...this.cursor, ...(showsMatch ? { match } : { situation }) };
  }

  /** The situation that is shown, which may be a frame's. */
  get situation(): Situation {
    const frame = this.state.showsMatch ? this.board?.situation : undefined;
    return frame ?? this.state.situation;
  }

  /** Changes parts of the situation. A frame of a match becomes a situation of its own. */
  change(parts: Situation): void {
    this.show({ ...this.situation, ...parts });
  }

  /** It always has a ball, which there would be no other way to bring back. */
  show(situation: Situation): void {
    this.say("");
    const ball = situation.ball ?? this.situation.ball;
    this.update({ situation: { ...situation, ball }, showsMatch: false });
  }

  update(parts: Partial<State>): void {
    Object.assign(this.state, parts);
    void this.store();
    void this.refresh();
  }

  readonly store = latest(() => this.attempt(this.host.store(this.state)));

  readonly refresh = latest(async () => {
    const only = this.sight.only(this.board);
    const [params, preview] = [
      { ...this.scene, width: this.width, only },
      this.preview?.(),
    ];
    const plain = (): Promise<Board> => this.ask("board", params);
    // A preview is refused once its drag has changed the text.
    const answer = preview
      ? this.ask("board", { ...params, preview }).catch(plain)
      : plain();
    await this.attempt(answer);
    let board = await answer.catch(() => undefined);
    if (board && only) {
      board = completed(board, this.board);
      if (!board) {
        this.sight.rest();
        return;
      }
    }
    if (board && !this.board) {
      this.say("");
    }
    this.board = board;
    document.title = `Tactics: ${fileName(board?.files.at(-1) ?? "")}`;
    for (const listener of this.listeners) {
      listener(board);
    }
  });

  /** Goes to a part of the script, and sets it off. */
  reveal(location: Location): void {
    const [file, line, character, endLine, endCharacter] = location;
    const cursorFile = this.board?.files[file];
    if (cursorFile) {
      const position = { line, character };
      const end = { line: endLine, character: endCharacter };
      this.cursor = { cursorFile, position };
      void this.refresh();
      void this.attempt(this.host.reveal(cursorFile, position, end));
    }
  }
}
