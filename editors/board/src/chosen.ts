import { button, element, setText, shape } from "./dom";
import { latest } from "./latest";
import type { Pitch } from "./pitch";
import type { Playback } from "./playback";
import type { BallMap, Rule } from "./protocol";
import { withNested } from "./protocol";
import { SIGNS } from "./rules";
import type { Session } from "./session";

const VERDICTS = {
  holds: "holds",
  undecided: "is undecided",
  fails: "does not hold",
  off: "is switched off",
  waiting: "",
};
const SHADES = ["holds", "undecided"] as const;

/** The rule at the cursor: its verdict, and the map of where the ball lets it hold. */
export class Chosen {
  private readonly verdict = element("p", { id: "verdict" });
  private readonly keys = {
    holds: element(
      "span",
      { className: "key holds" },
      "holds with the ball here",
    ),
    undecided: element(
      "span",
      { className: "key undecided" },
      "undecided there",
    ),
  };
  private readonly remark = element("span");
  private readonly maker = button("Make it hold", this.setUp.bind(this));
  private readonly legend = element(
    "div",
    { className: "row hint" },
    this.maker,
    ...Object.values(this.keys),
    this.remark,
  );
  readonly root = element(
    "section",
    { id: "chosen" },
    this.verdict,
    this.legend,
  );
  private readonly layer = shape("g", { class: "map" });
  private map: { subject: string; paths: BallMap } | undefined;

  constructor(
    private readonly session: Session,
    private readonly pitch: Pitch,
    private readonly playback: Playback,
  ) {
    session.listen(this.show.bind(this));
  }

  private get rule(): Rule | undefined {
    const { board } = this.session;
    const rules = board?.rules.flatMap(withNested);
    return rules?.find((rule) => rule.id === board?.chosen);
  }

  /** All that the map depends on. There is none while things are moving by themselves. */
  private get subject(): string | undefined {
    const { board, preview } = this.session;
    const rest = { ...board?.situation, ball: undefined };
    return this.rule && !preview && !this.playback.isPlaying
      ? JSON.stringify([board?.revision, board?.chosen, rest])
      : undefined;
  }

  private readonly findMap = latest(async () => {
    const { session, subject } = this;
    if (subject && subject !== this.map?.subject) {
      const scene = {
        ...session.cursor,
        situation: session.board?.situation ?? {},
      };
      const keep = (paths: BallMap): void => {
        this.map = { subject, paths };
        this.showMap();
      };
      await session.attempt(session.ask("map", scene).then(keep));
    }
  });

  private setUp(): void {
    const { session } = this;
    const found = session.ask("setUp", session.scene);
    void session.attempt(found.then(session.show.bind(session)));
  }

  private show(): void {
    const [rule, title] = [this.rule, this.session.board?.title];
    const other = title
      ? `At the cursor: ${title}`
      : "Choose a rule, here or in the text, to see where it holds.";
    const reason =
      rule?.reason && !this.playback.isPlaying ? `: ${rule.reason}` : "";
    setText(
      this.verdict,
      rule
        ? `${SIGNS[rule.state]} ${rule.label ?? rule.name} ${VERDICTS[rule.state]}${reason}`
        : other,
    );
    this.maker.hidden = rule?.state === "holds" || rule?.state === "off";
    this.root.className = rule?.state ?? "none";
    this.showMap();
    void this.findMap();
  }

  private showMap(): void {
    const isCurrent = this.map?.subject === this.subject;
    const map = isCurrent ? this.map?.paths : undefined;
    const paths = map?.isUniform ? undefined : map;
    this.layer.replaceChildren(
      ...SHADES.map((name) =>
        shape("path", { class: name, d: paths?.[name] ?? "" }),
      ),
    );
    this.pitch.root.querySelector(".zone")?.after(this.layer);
    for (const name of SHADES) {
      this.keys[name].hidden = !paths?.[name];
    }
    setText(this.remark, map ? remark(map) : "");
  }
}

/** For a map that shows nothing. */
function remark(map: BallMap): string {
  if (map.isUniform) {
    return "It is so wherever the ball is.";
  }
  return map.holds || map.undecided ? "" : "Moving the ball is not enough.";
}
