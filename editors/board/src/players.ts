// The players of a situation, who are spelt as in `opp:9=-40,5`.

import type { Point, Situation } from "./protocol";

export const TEAMS = ["our", "opp"];

export const EVERYONE = TEAMS.flatMap((team) =>
  Array.from({ length: 11 }, (_, index) => `${team}:${String(index + 1)}`),
);

/** Undefined if his place is unknown, or he is absent. */
export function placeOf(
  { players = [] }: Situation,
  player: string,
): Point | undefined {
  const entry = players.find((each) => each.startsWith(`${player}=`));
  const [x, y] = entry?.split("=")[1]?.split(",").map(Number) ?? [];
  return x === undefined || y === undefined ? undefined : [x, y];
}

/** The `players` with one of them at a place, or with his place unknown. */
export function placing(
  { players = [] }: Situation,
  player: string,
  at: Point | undefined,
): Situation {
  const others = players.filter((each) => !each.startsWith(`${player}=`));
  return { players: at ? [...others, `${player}=${at.join()}`] : others };
}
