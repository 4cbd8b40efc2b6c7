import type { Situation } from "../src/board/messages";
import { required } from "./dom";

const mode = required("[name=mode]", HTMLSelectElement);
const owner = required("[name=owner]", HTMLSelectElement);
const time = required("[name=time]", HTMLInputElement);
const our = required("[name=our]", HTMLInputElement);
const opp = required("[name=opp]", HTMLInputElement);
const players = required("[name=players]", HTMLInputElement);

/** An empty field is something unknown. */
function count(input: HTMLInputElement): number | undefined {
  const value = Math.floor(input.valueAsNumber);
  return value >= 0 ? Math.min(value, 2 ** 31) : undefined;
}

function read(): Situation {
  const [ours, theirs] = [count(our), count(opp)];
  return {
    mode: mode.value || undefined,
    owner: owner.value || undefined,
    time: count(time),
    score:
      ours === undefined || theirs === undefined ? undefined : [ours, theirs],
    players: players.value.split(/\s+/).filter(Boolean),
  };
}

export function setUpControls(
  start: Situation,
  onChange: (situation: Situation) => void,
): void {
  owner.add(new Option("nobody", "none"));
  for (const team of ["our", "opp"]) {
    for (let number = 1; number <= 11; number++) {
      owner.add(
        new Option(`${team} ${String(number)}`, `${team}:${String(number)}`),
      );
    }
  }
  offerModes(start.mode ? [start.mode] : []);
  mode.value = start.mode ?? "";
  owner.value = start.owner ?? "";
  time.value = String(start.time ?? "");
  our.value = String(start.score?.[0] ?? "");
  opp.value = String(start.score?.[1] ?? "");
  players.value = start.players?.join(" ") ?? "";

  const form = required("#situation", HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
  });
  for (const kind of ["input", "change"]) {
    form.addEventListener(kind, (event) => {
      // A half-typed player is no situation yet.
      if ((event.target === players) === (kind === "change")) {
        onChange(read());
      }
    });
  }
}

export function offerModes(modes: string[]): void {
  const known = [...mode.options].map((option) => option.value);
  mode.append(
    ...modes
      .filter((name) => !known.includes(name))
      .map((name) => new Option(name)),
  );
}
