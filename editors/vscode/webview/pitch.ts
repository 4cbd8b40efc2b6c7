import type { Point } from "../src/board/messages";
import { required } from "./dom";

export interface PitchGestures {
  moveBall(to: Point): void;
  moveHandle(handle: string, to: Point): void;
  reveal(source: number): void;
  /** Where a drag would end. */
  aim(at: Point): void;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const MOVABLE = ".ball, .handle";
/** Pixels that the pointer may slip during a click. */
const SLIP = 3;

/** Shows the server's picture, and turns pointer and keys into gestures. */
export class Pitch {
  private readonly frame = required("#pitch", HTMLDivElement);
  private ball: Point = [0, 0];
  private drag:
    { item: SVGElement; start: PointerEvent; hasMoved: boolean } | undefined;

  constructor(private readonly gestures: PitchGestures) {
    // The picture is replaced during a drag, so the frame around it listens.
    this.frame.addEventListener("pointerdown", (event) => {
      const item = closest(event, MOVABLE) ?? closest(event, "[data-source]");
      if (item && event.button === 0) {
        this.drag = { item, start: event, hasMoved: false };
        this.frame.setPointerCapture(event.pointerId);
      }
    });
    this.frame.addEventListener("pointermove", (event) => {
      this.follow(event);
    });
    this.frame.addEventListener("pointerup", (event) => {
      this.release(event);
    });
    this.frame.addEventListener("pointercancel", () => (this.drag = undefined));
    this.frame.addEventListener("keydown", (event) => {
      this.press(event);
    });
  }

  show(svg: string, ball: Point): void {
    // A handle that is being dragged must stay, and is drawn anew when it is let go.
    if (this.drag?.item.dataset.handle) {
      return;
    }
    const active = this.frame.contains(document.activeElement)
      ? document.activeElement
      : null;
    const picture = new DOMParser().parseFromString(
      svg,
      "image/svg+xml",
    ).documentElement;
    picture.setAttribute("role", "group");
    picture.setAttribute("aria-label", "The pitch");
    this.frame.replaceChildren(picture);
    this.placeBall(ball);

    for (const item of this.frame.querySelectorAll<SVGElement>(
      `${MOVABLE}, [data-source]`,
    )) {
      const { handle, x, y } = item.dataset;
      const name = handle
        ? `Point at ${x ?? ""}, ${y ?? ""}`
        : item.matches(".ball")
          ? "Ball"
          : item.textContent || "Shape";
      item.setAttribute("role", "button");
      item.setAttribute(
        "aria-label",
        item.matches(MOVABLE)
          ? `${name}. The arrow keys move it.`
          : `${name}. Enter goes to its source.`,
      );
      // The ball comes first, then the points of the part at the cursor.
      item.tabIndex = item.matches(".ball")
        ? 1
        : item.matches(".handle.focus")
          ? 2
          : 0;
      if (active instanceof SVGElement && identity(active) === identity(item)) {
        item.focus({ preventScroll: true });
      }
    }
  }

  private placeBall(at: Point): void {
    this.ball = at;
    place(this.frame.querySelector(".ball"), at);
  }

  private follow(event: PointerEvent): void {
    const drag = this.drag;
    if (!drag?.item.matches(MOVABLE)) {
      return;
    }
    drag.hasMoved ||=
      Math.hypot(event.x - drag.start.x, event.y - drag.start.y) > SLIP;
    if (drag.hasMoved) {
      const at = this.underPointer(event);
      if (drag.item.dataset.handle) {
        place(drag.item, at);
        this.gestures.aim(at);
      } else {
        this.move(drag.item, at);
      }
    }
  }

  private release(event: PointerEvent): void {
    const drag = this.drag;
    this.drag = undefined;
    if (drag?.hasMoved) {
      this.move(drag.item, this.underPointer(event));
    } else if (drag?.item.matches(".ball")) {
      drag.item.focus();
    } else if (drag) {
      // A click on a handle is meant for the shape beneath it.
      const shape = document
        .elementsFromPoint(event.x, event.y)
        .map((under) => under.closest<SVGElement>("[data-source]"))
        .find(Boolean);
      this.reveal(shape);
    }
  }

  private press(event: KeyboardEvent): void {
    const [item, arrow] = [closest(event, MOVABLE), ARROWS[event.key]];
    if (item && arrow) {
      const [x, y] = item.dataset.handle
        ? [Number(item.dataset.x), Number(item.dataset.y)]
        : this.ball;
      const step = event.shiftKey ? 5 : 1;
      this.move(
        item,
        this.onGround([x + arrow[0] * step, y + arrow[1] * step]),
      );
      event.preventDefault();
    } else if (event.key === "Enter" || event.key === " ") {
      this.reveal(closest(event, "[data-source]"));
      event.preventDefault();
    }
  }

  private move(item: SVGElement, to: Point): void {
    if (item.dataset.handle) {
      this.gestures.moveHandle(item.dataset.handle, to);
    } else {
      this.placeBall(to);
      this.gestures.moveBall(to);
    }
  }

  private reveal(shape: SVGElement | null | undefined): void {
    if (shape?.dataset.source) {
      this.gestures.reveal(Number(shape.dataset.source));
    }
  }

  /** To the nearest half metre. */
  private underPointer(event: PointerEvent): Point {
    const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(
      this.frame.querySelector("svg")?.getScreenCTM()?.inverse(),
    );
    return this.onGround([Math.round(x * 2) / 2, Math.round(y * 2) / 2]);
  }

  private onGround([x, y]: Point): Point {
    const { width = 0, height = 0 } =
      this.frame.querySelector("svg")?.viewBox.baseVal ?? {};
    const within = (value: number, size: number): number =>
      Math.max(-size / 2, Math.min(size / 2, value));
    return [within(x, width), within(y, height)];
  }
}

function closest(event: Event, selector: string): SVGElement | null {
  return event.target instanceof Element
    ? event.target.closest<SVGElement>(selector)
    : null;
}

function identity(item: SVGElement): string {
  return item.dataset.handle ?? item.dataset.source ?? "ball";
}

function place(item: Element | null, at: Point): void {
  item?.setAttribute("transform", `translate(${at.join(" ")})`);
}
