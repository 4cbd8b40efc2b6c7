// The tactics board. The server computes; this only shows its answers and sends gestures.

import type {
  Board,
  Gesture,
  Place,
  Situation,
  ToView,
} from "../src/board/messages";
import { offerModes, setUpControls } from "./controls";
import { element, required } from "./dom";
import { Pitch } from "./pitch";
import { showRules } from "./rules";

const host = acquireVsCodeApi<Situation>();
const caption = required("#caption", HTMLParagraphElement);
const notes = required("#notes", HTMLUListElement);

let situation: Situation = host.getState() ?? {
  ball: [0, 0],
  mode: "play_on",
  time: 0,
  score: [0, 0],
};
let board: Board | undefined;

function send(gesture: Gesture): void {
  host.postMessage(gesture);
}

function change(part: Situation): void {
  situation = host.setState({ ...situation, ...part });
  send({ kind: "situation", situation });
}

function reveal(place: Place | undefined): void {
  if (place) {
    send({ kind: "reveal", place });
  }
}

const pitch = new Pitch({
  moveBall(ball) {
    change({ ball });
  },
  moveHandle(handle, to) {
    send({ kind: "move", handle, to, revision: board?.revision ?? "" });
  },
  reveal(source) {
    reveal(board?.sources[source]);
  },
  aim(at) {
    caption.textContent = `Move to (${at.join(", ")})`;
  },
});

window.addEventListener("message", ({ data }: MessageEvent<ToView>) => {
  if (data.kind === "problem") {
    notes.replaceChildren(element("li", "problem", data.text));
    return;
  }
  board = data.board;
  const holding = board.rules.filter((rule) => rule.state === "holds").length;
  const parts = [
    `${String(holding)} of ${String(board.rules.length)} rules hold`,
    board.title && `at the cursor: ${board.title}`,
  ];
  caption.textContent = parts.filter(Boolean).join(" · ");
  pitch.show(board.svg, situation.ball ?? [0, 0]);
  offerModes(board.modes);
  notes.replaceChildren(...board.notes.map((note) => element("li", "", note)));
  showRules(board.rules, reveal);
});

// After a drag the board has the keyboard, but what there is to undo is in the text.
window.addEventListener(
  "keydown",
  (event) => {
    const key = event.key.toLowerCase();
    if (
      (event.ctrlKey || event.metaKey) &&
      (key === "z" || key === "y") &&
      !(event.target instanceof HTMLInputElement)
    ) {
      event.preventDefault();
      event.stopImmediatePropagation();
      send({ kind: key === "y" || event.shiftKey ? "redo" : "undo" });
    }
  },
  { capture: true },
);

setUpControls(situation, change);
change({});
