import { element } from "./dom";
import { EVERYONE } from "./players";
import type { Situation } from "./protocol";
import type { Session } from "./session";

function counter(ariaLabel: string): HTMLInputElement {
  const limits = { min: "0", max: String(2 ** 31) };
  return element("input", { type: "number", ariaLabel, ...limits });
}

/** A field that is empty or wrong is something unknown. */
function count(input: HTMLInputElement): number | undefined {
  return input.value && input.validity.valid ? input.valueAsNumber : undefined;
}

/** The parts of the situation that have no place on the pitch. */
export function controls(session: Session): HTMLElement {
  const mode = element("select", { ariaLabel: "Mode" });
  const owner = element(
    "select",
    { ariaLabel: "Owner" },
    new Option("unknown", ""),
    new Option("nobody", "none"),
    ...EVERYONE.map((player) => new Option(player.replace(":", " "), player)),
  );
  const time = counter("Time");
  const [our, opp] = [counter("Our goals"), counter("Their goals")];

  const score = (): Situation["score"] => {
    const [ours, theirs] = [count(our), count(opp)];
    return ours === undefined || theirs === undefined
      ? undefined
      : [ours, theirs];
  };
  const parts: [HTMLElement, () => Situation][] = [
    [mode, () => ({ mode: mode.value || undefined })],
    [owner, () => ({ owner: owner.value || undefined })],
    [time, () => ({ time: count(time) })],
    [our, () => ({ score: score() })],
    [opp, () => ({ score: score() })],
  ];
  for (const [field, read] of parts) {
    field.oninput = () => {
      session.change(read());
    };
  }

  session.listen((board) => {
    if (board && mode.length === 0) {
      const modes = board.modes.map((name) => new Option(name));
      mode.append(new Option("unknown", ""), ...modes);
    }
    // A field that means the right thing is left alone, as someone may be typing in it.
    const { situation } = session;
    mode.value = situation.mode ?? "";
    owner.value = situation.owner ?? "";
    if (count(time) !== situation.time) {
      time.value = String(situation.time ?? "");
    }
    if (String(score()) !== String(situation.score)) {
      our.value = String(situation.score?.[0] ?? "");
      opp.value = String(situation.score?.[1] ?? "");
    }
  });

  return element(
    "div",
    {
      id: "situation",
      className: "row",
      role: "group",
      ariaLabel: "Situation",
    },
    element("label", {}, "Mode", mode),
    element("label", {}, "Owner", owner),
    element("label", {}, "Time", time),
    element("span", { className: "score" }, "Score", our, ":", opp),
  );
}
