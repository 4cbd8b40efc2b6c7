// What it does to move each thing on the pitch.

import type { Edits } from "./edits";
import { placeOf, placing } from "./players";
import type { Point } from "./protocol";
import type { Session } from "./session";

/** One drag. Each place is under the pointer, so it may be off the ground. */
export interface Move {
  aim(at: Point): void;
  drop(at: Point): void;
  cancel(): void;
}

/** Half of the length and of the width of the pitch with its margin. */
const GROUND: Point = [57.5, 39];

export function each(make: (axis: 0 | 1) => number): Point {
  return [make(0), make(1)];
}

function onGround(at: Point): Point {
  return each((axis) => {
    const within = Math.max(-GROUND[axis], Math.min(GROUND[axis], at[axis]));
    return Math.round(within * 100) / 100;
  });
}

function snap(metres: number): number {
  return Math.round(metres * 2) / 2;
}

export function placeOfItem({ dataset }: SVGElement): Point {
  return [Number(dataset.x), Number(dataset.y)];
}

/** A move of the ball, or of a player, who leaves the pitch if he is dropped beside it. */
export function situationMove(session: Session, player?: string): Move {
  const { situation, showsMatch } = session.state;
  const aim = (at: Point): void => {
    const to = onGround(each((axis) => snap(at[axis])));
    const isOff = at.some(
      (value, axis) => Math.abs(value) > (GROUND[axis] ?? 0),
    );
    session.change(
      player
        ? placing(session.situation, player, isOff ? undefined : to)
        : { ball: to },
    );
  };
  return {
    aim,
    drop: aim,
    cancel() {
      session.update({ situation, showsMatch });
    },
  };
}

/** A move of a point of the script, which is previewed until the text has it. */
export function handleMove(
  session: Session,
  edits: Edits,
  item: SVGElement,
): Move {
  const [from, handle] = [placeOfItem(item), item.dataset.handle ?? ""];
  const seen = session.board?.revision ?? "";
  // A corner goes to round numbers. A player's place may be a sum, so it goes by them.
  const step = (at: Point, axis: 0 | 1): number => {
    const by = snap(at[axis] - from[axis]);
    const isCorner = by !== 0 && item.matches(".handle");
    return isCorner ? snap(at[axis]) : from[axis] + by;
  };
  const way = (at: Point): Point => {
    const to = onGround(each((axis) => step(at, axis)));
    return each((axis) => to[axis] - from[axis]);
  };
  let preview: Session["preview"];
  const end = (): void => {
    if (session.preview === preview) {
      session.preview = undefined;
      void session.refresh();
    }
  };
  const show = (at: Point, revision: () => string): void => {
    preview = () => ({ revision: revision(), handle, by: way(at) });
    session.preview = preview;
    void session.refresh();
  };
  return {
    aim(at) {
      show(at, () => edits.revisionFor(seen));
    },
    drop(at) {
      const revision = edits.revisionFor(seen);
      show(at, () => revision);
      void edits.move(seen, handle, () => way(at)).then(end);
    },
    cancel: end,
  };
}

/** Moves things by the keyboard. Presses add up, however slowly the picture follows. */
export class Nudges {
  private waiting: { handle: string; by: Point } | undefined;

  constructor(
    private readonly session: Session,
    private readonly edits: Edits,
  ) {}

  /** `current` finds the item in the picture of the moment. */
  nudge(
    item: SVGElement,
    by: Point,
    isRepeat: boolean,
    current: () => SVGElement | undefined,
  ): void {
    const { session } = this;
    const { handle, player } = item.dataset;
    const plus = (from: Point, way: Point): Point =>
      each((axis) => from[axis] + way[axis]);
    if (!handle) {
      const { situation } = session;
      const from = player ? placeOf(situation, player) : situation.ball;
      const to = onGround(plus(from ?? placeOfItem(item), by));
      session.change(player ? placing(situation, player, to) : { ball: to });
    } else if (isRepeat && this.waiting?.handle === handle) {
      this.waiting.by = plus(this.waiting.by, by);
    } else {
      const nudge = (this.waiting = { handle, by });
      const way = (): Point => {
        this.waiting = this.waiting === nudge ? undefined : this.waiting;
        const from = placeOfItem(current() ?? item);
        const to = onGround(plus(from, nudge.by));
        return each((axis) => to[axis] - from[axis]);
      };
      const seen = session.board?.revision ?? "";
      void this.edits.move(seen, handle, way, isRepeat);
    }
  }
}
