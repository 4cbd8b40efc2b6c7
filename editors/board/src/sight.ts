// While things move quickly, a long list of rules is kept up only where it can be seen.

import type { Board, Rule } from "./protocol";

/** A shorter list costs next to nothing. */
const MANY_RULES = 100;
/** Milliseconds without a request, after which things no longer count as moving. */
const CALM = 250;

export class Sight {
  /** The `id`s of the outermost rules that are in sight. The list says how to find them. */
  find: () => number[] = () => [];
  private timer: number | undefined;
  private isPartial = false;

  constructor(private readonly refresh: () => void) {}

  /** The rules to ask about now, or undefined for all. */
  only(last: Board | undefined): number[] | undefined {
    const isMoving = this.timer !== undefined;
    clearTimeout(this.timer);
    this.timer = setTimeout(this.rest.bind(this), CALM);
    this.isPartial = isMoving && (last?.rules.length ?? 0) > MANY_RULES;
    return this.isPartial ? this.find() : undefined;
  }

  /** Catches up with all the rules. */
  rest(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.isPartial) {
      this.refresh();
    }
  }
}

function waiting(rule: Rule): Rule {
  const nested = rule.nested.map(waiting);
  return { ...rule, state: "waiting", reason: "", nested };
}

/** An answer about some rules, with the rows of the rest. Undefined if those no longer fit. */
export function completed(
  part: Board,
  last: Board | undefined,
): Board | undefined {
  const answered = new Map(part.rules.map((rule) => [rule.id, rule]));
  const known = new Set(last?.rules.map((rule) => rule.id));
  if (
    part.revision !== last?.revision ||
    part.rules.some((rule) => !known.has(rule.id))
  ) {
    return undefined;
  }
  const rules = last.rules.map(
    (rule) => answered.get(rule.id) ?? waiting(rule),
  );
  return { ...part, rules };
}
