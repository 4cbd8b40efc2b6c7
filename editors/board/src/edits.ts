import { button, element, fileName } from "./dom";
import type { Change, Point, Undo } from "./protocol";
import type { History, Session } from "./session";

/** The seconds that an editor may take to pass an edit on to the server. */
const PATIENCE = 30;
/** The drags that can be undone. They are stored with each change of the situation. */
const STEPS = 200;

/** The board's changes to the script. They are made one after another, so none is lost. */
export class Edits {
  private readonly buttons = {
    undo: button("Undo", () => {
      this.undo();
    }),
    redo: button("Redo", () => {
      this.redo();
    }),
    save: button("Save", () => {
      this.save();
    }),
  };
  readonly root = element(
    "span",
    { id: "edits", className: "row", hidden: true },
    ...Object.values(this.buttons),
  );
  private queue = Promise.resolve();
  /** Revisions that differ only by the board's own edits, and so have the same handles. */
  private kindred = new Set<string>();

  constructor(private readonly session: Session) {
    session.listen(() => {
      this.showHistory();
    });
  }

  private get history(): History {
    const script = this.session.board?.files.at(-1) ?? "";
    const { histories } = this.session.state;
    return histories[script] ?? { done: [], undone: [], unsaved: [] };
  }

  private showHistory(): void {
    const { done, undone, unsaved } = this.history;
    this.root.hidden = done.length + undone.length + unsaved.length === 0;
    this.buttons.undo.disabled = done.length === 0;
    this.buttons.redo.disabled = undone.length === 0;
    this.buttons.save.disabled = unsaved.length === 0;
  }

  /** The revision to ask with, for a handle that was seen in another. */
  revisionFor(seen: string): string {
    const now = this.session.board?.revision ?? seen;
    return this.kindred.has(seen) && this.kindred.has(now) ? now : seen;
  }

  /** `way` is asked when its turn comes. A move that `goesOn` is undone with the one before. */
  move(
    seen: string,
    handle: string,
    way: () => Point,
    goesOn = false,
  ): Promise<void> {
    return this.enqueue(async (history) => {
      const [revision, by] = [this.revisionFor(seen), way()];
      if (by.every((metres) => Math.abs(metres) < 0.01)) {
        return;
      }
      const change = await this.session.ask("drag", { revision, handle, by });
      const undo = await this.apply(change, history);
      history.done.push([...((goesOn && history.done.pop()) || []), undo]);
      history.done = history.done.slice(-STEPS);
      history.undone = [];
      this.session.say(`Moved a point in ${fileName(undo.file)}.`);
    });
  }

  undo(): void {
    void this.enqueue((it) => this.revert(it, it.done, it.undone, "undo"));
  }

  redo(): void {
    void this.enqueue((it) => this.revert(it, it.undone, it.done, "redo"));
  }

  save(): void {
    void this.enqueue(async (history) => {
      await this.session.host.save(history.unsaved);
      const names = history.unsaved.splice(0).map(fileName).join(" and ");
      this.session.say(
        names ? `Saved ${names}.` : "The board has nothing to save.",
      );
    });
  }

  private enqueue(job: (history: History) => Promise<void>): Promise<void> {
    this.queue = this.queue.then(async () => {
      const [script, history] = [
        this.session.board?.files.at(-1),
        this.history,
      ];
      if (script) {
        this.session.state.histories[script] = history;
        await this.session.attempt(job(history));
        this.showHistory();
        void this.session.store();
      }
    });
    return this.queue;
  }

  private async revert(
    history: History,
    from: Undo[][],
    to: Undo[][],
    verb: "undo" | "redo",
  ): Promise<void> {
    const [step, back]: [Undo[], Undo[]] = [from.at(-1) ?? [], []];
    let report = `The board has no drag to ${verb}.`;
    for (let last; (last = step.at(-1)); step.pop()) {
      const { edit, undo } = await this.session.ask("revert", last);
      const file = fileName(last.file);
      if (!edit || !undo) {
        report = `Cannot ${verb} that drag: its point in ${file} has been edited since.`;
        break;
      }
      if (back.push(await this.apply({ edit, undo }, history)) === 1) {
        to.push(back);
      }
      report = `${verb === "undo" ? "Undid" : "Redid"} a drag in ${file}.`;
    }
    from.pop();
    this.session.say(report, step.length > 0);
  }

  /** Ends once the board shows the change. */
  private async apply({ edit, undo }: Change, history: History): Promise<Undo> {
    const { session } = this;
    const before = session.board?.revision ?? "";
    await session.host.apply(edit);
    history.unsaved = [...new Set([...history.unsaved, undo.file])];
    const after = await new Promise<string>((resolve) => {
      const end = (revision: string): void => {
        stop();
        clearTimeout(timer);
        resolve(revision);
      };
      const timer = setTimeout(end, PATIENCE * 1000, before);
      const stop = session.listen((board) => {
        if (board && board.revision !== before) {
          end(board.revision);
        }
      });
      void session.refresh();
    });
    const earlier = this.kindred.has(before) ? this.kindred : [before];
    this.kindred = new Set([...earlier, after]);
    return undo;
  }
}
