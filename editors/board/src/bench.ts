import { button, element } from "./dom";
import type { Pitch } from "./pitch";
import { EVERYONE, placeOf, placing, TEAMS } from "./players";
import type { Point } from "./protocol";
import type { Session } from "./session";

/** A button for each player, which puts him on the pitch or takes him off. */
export function bench(session: Session, pitch: Pitch): HTMLElement {
  const isOn = (player: string): boolean =>
    placeOf(session.situation, player) !== undefined;
  /** Where he is drawn already, or else in a row across his own half. */
  const entrance = (player: string): Point => {
    const [team, number] = player.split(":");
    const inRow: Point = [team === "our" ? -14 : 14, (Number(number) - 6) * 6];
    return pitch.drawnAt(player) ?? inRow;
  };
  const put = (player: string, at: Point | undefined): void => {
    session.change(placing(session.situation, player, at));
  };

  const rows = TEAMS.map((team) => {
    const players = EVERYONE.filter((player) => player.startsWith(team));
    const shirts = players.map((player, index) => {
      const toggle = (): void => {
        put(player, isOn(player) ? undefined : entrance(player));
      };
      const shirt = element(
        "button",
        { className: `shirt ${team}`, ariaLabel: player.replace(":", " ") },
        String(index + 1),
      );
      shirt.title = "Click or drag to put him on the pitch, or to take him off";
      shirt.onpointerdown = (event) => {
        pitch.bringOn(player, event, toggle);
      };
      // The pointer's clicks come through the pitch, which tells them from drags.
      shirt.onclick = (event) => {
        if (event.detail === 0) {
          toggle();
        }
      };
      session.listen(() => (shirt.ariaPressed = String(isOn(player))));
      return shirt;
    });
    const all = button("All", () => {
      const waiting = players.filter((player) => !isOn(player));
      for (const player of waiting.length > 0 ? waiting : players) {
        put(player, waiting.length > 0 ? entrance(player) : undefined);
      }
    });
    all.ariaLabel = `All of ${team}`;
    session.listen(() => (all.ariaPressed = String(players.every(isOn))));
    return element("div", { className: "team" }, ...shirts, all);
  });
  return element(
    "div",
    { id: "bench", role: "group", ariaLabel: "Players on the pitch" },
    ...rows,
  );
}
