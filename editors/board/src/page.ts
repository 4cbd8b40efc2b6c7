// The tactics board. The server computes; this shows its answers, and keeps what the user has set.

import { bench } from "./bench";
import { Chosen } from "./chosen";
import { controls } from "./controls";
import { element, setText } from "./dom";
import { Edits } from "./edits";
import { findings } from "./findings";
import type { Host, Page } from "./host";
import { Pitch } from "./pitch";
import { Playback } from "./playback";
import { rules } from "./rules";
import { Session } from "./session";
import { TestSaver } from "./tests";

const KEY = {
  given: "is here",
  told: "told to be",
  home: "home",
  assumed: "assumed",
};

/** Fills the document's body. `stored` is what the host was last asked to store. */
export function mount(host: Host, stored: object | undefined): Page {
  const status = element("p", { id: "status", role: "status" });
  const session = new Session(host, stored, (text, isFailure = false) => {
    setText(status, text);
    status.classList.toggle("failure", isFailure);
  });
  const edits = new Edits(session);
  const pitch = new Pitch(session, edits);
  const playback = new Playback(session);
  const tests = new TestSaver(session);
  const chosen = new Chosen(session, pitch, playback);

  const count = element("h2", { id: "count" });
  const notes = element("ul", {
    id: "notes",
    className: "hint",
    ariaLabel: "Notes",
  });
  session.listen((board) => {
    const all = board?.rules ?? [];
    const holding = all.filter((rule) => rule.state === "holds").length;
    const share = `${String(holding)} of ${String(all.length)} rules hold`;
    setText(count, board ? share : "");
    notes.replaceChildren(
      ...(board?.notes ?? []).map((it) => element("li", {}, it)),
    );
  });
  const keys = Object.entries(KEY).map(([name, text]) =>
    element("span", { className: `key ${name}` }, text),
  );

  document.body.append(
    element(
      "div",
      { id: "field" },
      controls(session),
      pitch.root,
      element("div", { className: "row hint" }, ...keys),
      playback.root,
      bench(session, pitch),
      element(
        "div",
        { className: "row" },
        playback.opener,
        tests.opener,
        edits.root,
      ),
      tests.form,
      status,
      notes,
    ),
    element(
      "div",
      { id: "verdicts" },
      chosen.root,
      findings(session),
      element("section", {}, count, rules(session, playback)),
    ),
  );
  listenForKeys(edits, pitch);

  return {
    changed(cursor) {
      session.cursor = cursor ?? session.cursor;
      void session.refresh();
    },
    openMatch(file, side) {
      const { match } = session.state;
      if (file !== match?.uri || (side && side !== match?.side)) {
        void session.attempt(playback.open(file, side));
      }
    },
  };
}

/** It listens before the host, which would undo or save something else. */
function listenForKeys(edits: Edits, pitch: Pitch): void {
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === "Escape") {
      pitch.cancel();
    }
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    const key = isCommand ? event.key.toLowerCase() : "";
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("input:not([type=range])");
    if (key === "s") {
      edits.save();
    } else if (isTyping || (key !== "z" && key !== "y")) {
      return;
    } else if (key === "y" || event.shiftKey) {
      edits.redo();
    } else {
      edits.undo();
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("keydown", onKey, { capture: true });
}
