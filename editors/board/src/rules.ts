import { Band } from "./band";
import { element, setText } from "./dom";
import type { Playback } from "./playback";
import type { Rule } from "./protocol";
import type { Session } from "./session";

export const SIGNS = {
  holds: "✓",
  undecided: "?",
  fails: "✗",
  off: "–",
  waiting: "",
};

/** Pixels beyond the window in which a row counts as in sight. */
const MARGIN = 200;

/** It is reused from one answer to the next, and so keeps the keyboard's focus. */
class Row {
  private readonly sign = element("span", { className: "sign" });
  private readonly name = element("span", { className: "name" });
  private readonly reason = element("span", { className: "reason" });
  private readonly button = element(
    "button",
    {},
    this.sign,
    this.name,
    this.reason,
  );
  readonly root = element("li", {}, this.button);
  private band: Band | undefined;
  /** The `id` of its rule, or of the outermost one around that. */
  outermost = 0;

  constructor(
    private readonly session: Session,
    private readonly playback: Playback,
  ) {}

  show(rule: Rule, depth: number, isChosen: boolean): void {
    this.band?.show(rule);
    if (rule.state === "waiting") {
      // Its text stays, unseen, so that the rows in sight do not shift.
      this.root.className = "waiting";
      return;
    }
    setText(this.sign, SIGNS[rule.state]);
    setText(this.name, rule.label ?? rule.name);
    setText(this.reason, rule.reason || rule.state);
    this.root.className = rule.state;
    this.root.ariaLevel = String(depth + 1);
    this.root.ariaCurrent = String(isChosen);
    this.root.style.setProperty("--depth", String(depth));
    this.button.onclick = () => {
      this.session.reveal(rule.place);
    };
    if (this.playback.match && !this.band) {
      this.band = new Band(this.playback);
      this.root.append(this.band.root);
      this.band.show(rule);
    }
  }
}

/** Each rule and nested rule with its verdict, and its band if a match is loaded. */
export function rules(session: Session, playback: Playback): HTMLElement {
  const list = element("ul", { id: "rules", ariaLabel: "Rules" });
  const rows: Row[] = [];
  session.sight.find = () => {
    const seen = rows.filter(({ root }) => {
      const { top, bottom } = root.getBoundingClientRect();
      return bottom > -MARGIN && top < innerHeight + MARGIN;
    });
    return [...new Set(seen.map((row) => row.outermost))];
  };
  session.listen((board) => {
    let count = 0;
    const show = (rule: Rule, depth: number, outermost: number): void => {
      const row = (rows[count++] ??= new Row(session, playback));
      if (!row.root.isConnected) {
        list.append(row.root);
      }
      row.outermost = outermost;
      row.show(rule, depth, rule.id === board?.chosen);
      for (const inner of rule.nested) {
        show(inner, depth + 1, outermost);
      }
    };
    for (const rule of board?.rules ?? []) {
      show(rule, 0, rule.id);
    }
    for (const row of rows.splice(count)) {
      row.root.remove();
    }
    list.classList.toggle("banded", playback.match !== undefined);
    list.classList.toggle("playing", playback.isPlaying);
    list.style.setProperty("--played", String(playback.share));
  });
  return list;
}
