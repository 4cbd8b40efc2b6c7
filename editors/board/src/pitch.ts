import { element } from "./dom";
import type { Edits } from "./edits";
import type { Move } from "./moves";
import { each, handleMove, Nudges, placeOfItem, situationMove } from "./moves";
import { placing } from "./players";
import type { Board, Point } from "./protocol";
import type { Session } from "./session";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const MOVABLE = ".ball, [data-handle], [data-player]";
const ITEM = `${MOVABLE}, [data-source]`;
/** Pixels that the pointer may slip during a click. */
const SLIP = 3;

interface Press {
  start: PointerEvent;
  /** From the pointer to the thing that it holds. */
  offset: Point;
  move: Move | undefined;
  click(): void;
  hasMoved?: boolean;
}

/** Shows the server's picture, and turns pointer and keys into moves. */
export class Pitch {
  readonly root = element("div", { id: "pitch", tabIndex: -1 });
  private readonly nudges: Nudges;
  private press: Press | undefined;
  private shown = "";

  constructor(
    private readonly session: Session,
    private readonly edits: Edits,
  ) {
    this.nudges = new Nudges(session, edits);
    // The picture is replaced during a drag, so what is around it listens.
    this.root.onpointerdown = this.take.bind(this);
    this.root.onkeydown = this.type.bind(this);
    addEventListener("pointermove", this.follow.bind(this));
    addEventListener("pointerup", this.release.bind(this));
    addEventListener("pointercancel", this.cancel.bind(this));
    new ResizeObserver(() => {
      session.width = this.root.clientWidth || session.width;
      void session.refresh();
    }).observe(this.root);
    session.listen(this.show.bind(this));
  }

  /** Lets go of what is being dragged, and puts it back. */
  cancel(): void {
    if (this.press?.hasMoved) {
      this.press.move?.cancel();
    }
    this.press = undefined;
  }

  /** Starts to drag a player from beside the pitch. */
  bringOn(player: string, start: PointerEvent, click: () => void): void {
    const move = situationMove(this.session, player);
    this.hold({ start, offset: [0, 0], move, click });
  }

  /** Where the picture assumes a player to be, or tells him to be. */
  drawnAt(player: string): Point | undefined {
    const [team = "", number] = player.split(":");
    const markers = this.items(`.player.${team}[data-x]:not(.idle)`);
    const own = markers.findLast((marker) => marker.textContent === number);
    return own && placeOfItem(own);
  }

  private items(selector: string): SVGElement[] {
    return [...this.root.querySelectorAll<SVGElement>(selector)];
  }

  private find(wanted: string): SVGElement | undefined {
    return this.items(ITEM).find((item) => identity(item) === wanted);
  }

  private show(board: Board | undefined): void {
    const svg = board?.svg ?? "";
    if (svg === this.shown) {
      return;
    }
    this.shown = svg;
    const active = document.activeElement;
    const hadFocus = active instanceof SVGElement && this.root.contains(active);
    this.root.replaceChildren(...(svg ? [picture(svg)] : []));
    for (const item of this.items(ITEM)) {
      describe(item);
    }
    if (hadFocus) {
      (this.find(identity(active)) ?? this.root).focus({ preventScroll: true });
    }
  }

  private hold(press: Press): void {
    if (press.start.button === 0) {
      this.cancel();
      this.press = press;
      this.root.setPointerCapture(press.start.pointerId);
    }
  }

  private take(start: PointerEvent): void {
    const item = itemOf(start);
    if (!item) {
      return;
    }
    const [at, pointer] = [placeOfItem(item), this.underPointer(start)];
    const { handle, player } = item.dataset;
    const move = handle
      ? handleMove(this.session, this.edits, item)
      : situationMove(this.session, player);
    // A click on a corner is meant for the shape that it belongs to.
    const under = document.elementsFromPoint(start.x, start.y);
    const shapes = under.map((it) => it.closest<SVGElement>("[data-source]"));
    const meant = item.matches(".handle:not(.focus)")
      ? shapes.find(Boolean)
      : item;
    this.hold({
      start,
      offset: each((axis) => at[axis] - pointer[axis]),
      move: item.matches(MOVABLE) ? move : undefined,
      click: this.reveal.bind(this, meant),
    });
  }

  private follow(event: PointerEvent): void {
    const { press } = this;
    if (press?.start.pointerId === event.pointerId) {
      const slip = Math.hypot(event.x - press.start.x, event.y - press.start.y);
      press.hasMoved ||= slip > SLIP;
      if (press.hasMoved) {
        press.move?.aim(this.target(press, event));
      }
    }
  }

  private release(event: PointerEvent): void {
    const { press } = this;
    if (press?.start.pointerId === event.pointerId) {
      this.press = undefined;
      if (press.hasMoved) {
        press.move?.drop(this.target(press, event));
      } else {
        press.click();
      }
    }
  }

  private type(event: KeyboardEvent): void {
    const [item, arrow] = [itemOf(event), ARROWS[event.key]];
    const player = item?.dataset.player;
    if (arrow && item?.matches(MOVABLE)) {
      const by = each((axis) => arrow[axis] * (event.shiftKey ? 5 : 1));
      const current = this.find.bind(this, identity(item));
      this.nudges.nudge(item, by, event.repeat, current);
    } else if (player && ["Delete", "Backspace"].includes(event.key)) {
      this.session.change(placing(this.session.situation, player, undefined));
    } else if (["Enter", " "].includes(event.key)) {
      this.reveal(item);
    } else {
      return;
    }
    event.preventDefault();
  }

  private reveal(item: SVGElement | null | undefined): void {
    const location = this.session.board?.sources[Number(item?.dataset.source)];
    if (location) {
      this.session.reveal(location);
    }
  }

  private target({ offset }: Press, event: PointerEvent): Point {
    const pointer = this.underPointer(event);
    return each((axis) => pointer[axis] + offset[axis]);
  }

  private underPointer(event: PointerEvent): Point {
    const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(
      this.root.querySelector("svg")?.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }
}

function picture(svg: string): Element {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
  parsed.documentElement.setAttribute("role", "group");
  parsed.documentElement.setAttribute("aria-label", "The pitch");
  return parsed.documentElement;
}

function itemOf({ target }: Event): SVGElement | null {
  return target instanceof Element ? target.closest<SVGElement>(ITEM) : null;
}

/** Stays the same from one picture to the next. */
function identity(item: SVGElement): string {
  const { handle, player, source = "ball" } = item.dataset;
  return player ?? (handle ? `${handle} ${item.textContent}` : source);
}

function describe(item: SVGElement): void {
  const { handle, player, x = "", y = "" } = item.dataset;
  const team = item.matches(".opp") ? "opp" : "our";
  const text = item.textContent;
  let name = `${text || "A shape"}. Enter goes to its source.`;
  if (item.matches(MOVABLE)) {
    const told = item.matches(".player") && `The place for ${team} ${text}`;
    const thing = handle
      ? told || `A point of ${text || "a region"}`
      : "The ball";
    name = `${player?.replace(":", " ") ?? thing}, at ${x}, ${y}. The arrow keys move it.`;
  }
  item.setAttribute("role", "button");
  item.setAttribute("aria-label", name);
  // The ball comes first, then the points of the part at the cursor.
  const isEarly = item.matches(".focus[data-handle]");
  item.tabIndex = item.matches(".ball") ? 1 : isEarly ? 2 : 0;
}
