import type { Place, Rule } from "../src/board/messages";
import { element, required } from "./dom";

const list = required("#rules", HTMLUListElement);
const SIGNS = { holds: "✓", undecided: "?", fails: "✗", off: "–" };

type Row = Omit<Rule, "nested"> & { depth: number };

function rowsOf({ nested, ...rule }: Rule, depth: number): Row[] {
  return [
    { ...rule, depth },
    ...nested.flatMap((inner) => rowsOf(inner, depth + 1)),
  ];
}

/** Keeps the rows that have not changed, and with them the keyboard's focus. */
export function showRules(rules: Rule[], reveal: (place: Place) => void): void {
  const rows = rules.flatMap((rule) => rowsOf(rule, 0));
  rows.forEach((rule, index) => {
    const [old, key] = [list.children.item(index), JSON.stringify(rule)];
    if (old instanceof HTMLElement && old.dataset.key === key) {
      return;
    }
    const button = element(
      "button",
      "",
      element("span", "sign", SIGNS[rule.state]),
      element("span", "name", rule.name),
      element("span", "reason", rule.reason || rule.state),
    );
    button.title = `${rule.state} ${rule.reason}`.trim();
    button.addEventListener("click", () => {
      reveal(rule.place);
    });
    const row = element("li", rule.state, button);
    row.dataset.key = key;
    row.ariaLevel = String(rule.depth + 1);
    row.style.setProperty("--depth", String(rule.depth));
    if (old) {
      old.replaceWith(row);
    } else {
      list.append(row);
    }
  });
  [...list.children].slice(rows.length).forEach((row) => {
    row.remove();
  });
}
