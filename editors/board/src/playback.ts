import { button, element, fileName, setText } from "./dom";
import { latest } from "./latest";
import type { Match, Moment, Rule, Run, Side } from "./protocol";
import type { Session } from "./session";

/** Of a cycle. */
const MILLISECONDS = 100;
const SIDES: Side[] = ["left", "right"];

/** Loads a match, and plays it. */
export class Playback {
  match: Match | undefined;
  private runs = new Map<number, Run[]>();
  /** What `runs` were found for. */
  private subject = "";
  private timer: number | undefined;

  private readonly play = button("Play", this.toggle.bind(this), {
    id: "play",
  });
  private readonly slider = element("input", {
    type: "range",
    ariaLabel: "Frame",
  });
  private readonly clock = element("span", { id: "clock" });
  private readonly speed = element(
    "select",
    { ariaLabel: "Speed" },
    ...["1", "4", "16"].map((factor) => new Option(`${factor}×`, factor)),
  );
  private readonly side = element("select", { ariaLabel: "Our team" });
  private readonly caption = element("span", { className: "hint" });
  readonly opener = button("Load a match…", this.choose.bind(this));
  readonly root = element(
    "section",
    { id: "match", ariaLabel: "Match", hidden: true },
    element("div", { className: "line" }, this.play, this.slider, this.clock),
    element(
      "div",
      { className: "row" },
      element("label", {}, "We are", this.side),
      this.speed,
      button("Close", this.close.bind(this), { ariaLabel: "Close the match" }),
      this.caption,
    ),
  );

  constructor(private readonly session: Session) {
    this.slider.oninput = () => {
      this.seek(this.slider.valueAsNumber);
    };
    this.side.oninput = () => {
      this.go({ side: SIDES[this.side.selectedIndex] ?? "left" });
    };
    session.listen(this.show.bind(this));
  }

  get isPlaying(): boolean {
    return this.timer !== undefined;
  }

  get frame(): number {
    return this.session.state.match?.frame ?? 0;
  }

  /** How much of the match lies before the frame, from 0 to 1. */
  get share(): number {
    return this.match ? (this.frame + 0.5) / this.match.frames : 0;
  }

  /** Undefined while they are being found. */
  runsOf(rule: Rule): Run[] | undefined {
    return this.subject === this.wanted ? this.runs.get(rule.id) : undefined;
  }

  private get wanted(): string {
    const { board, state } = this.session;
    return JSON.stringify([
      board?.revision,
      state.match?.uri,
      state.match?.side,
    ]);
  }

  /** The match is shown only once it has been read. */
  async open(uri: string | undefined, side: Side = "left"): Promise<void> {
    if (!uri) {
      this.close();
      return;
    }
    const { session } = this;
    const match: Moment = { uri, side, frame: 0 };
    session.say(`Reading ${fileName(uri)}…`);
    await session.ask("match", { match });
    session.say("");
    this.pause();
    this.subject = "";
    session.update({ match, showsMatch: true });
  }

  private choose(): void {
    const chosen = this.session.host.chooseMatch();
    const open = (uri?: string) => (uri ? this.open(uri) : undefined);
    void this.session.attempt(chosen.then(open));
  }

  private close(): void {
    this.match = undefined;
    this.session.update({ match: undefined, showsMatch: false });
  }

  private go(parts: Partial<Moment>): void {
    const { match } = this.session.state;
    if (match) {
      this.session.update({ match: { ...match, ...parts }, showsMatch: true });
    }
  }

  seek(frame: number): void {
    const last = (this.match?.frames ?? 1) - 1;
    this.go({ frame: Math.max(0, Math.min(last, Math.floor(frame))) });
  }

  private get isAtEnd(): boolean {
    return this.frame >= (this.match?.frames ?? 0) - 1;
  }

  private toggle(): void {
    if (this.isPlaying) {
      this.pause();
      return;
    }
    this.seek(this.isAtEnd ? 0 : this.frame);
    this.timer = setInterval(() => {
      if (this.isAtEnd || !this.session.state.showsMatch) {
        this.pause();
      } else {
        this.seek(this.frame + Number(this.speed.value));
      }
    }, MILLISECONDS);
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    void this.session.refresh();
  }

  private readonly findRuns = latest(async () => {
    const [{ match }, subject] = [this.session.state, this.wanted];
    if (!match || subject === this.subject) {
      return;
    }
    const answer = this.session.ask("match", { match });
    await this.session.attempt(answer);
    const found = await answer.catch(() => undefined);
    if (subject === this.wanted) {
      this.subject = subject;
      this.match = found;
      this.runs = new Map(found?.rules.map(({ id, runs }) => [id, runs]));
      const name = (side: Side) => `${found?.teams[side] ?? ""} (${side})`;
      this.side.replaceChildren(...SIDES.map((side) => new Option(name(side))));
      void this.session.refresh();
    }
  });

  private show(): void {
    const { board, state } = this.session;
    // It stays if the match has gone, so that it can be closed.
    this.root.hidden = !state.match;
    if (!state.match) {
      return;
    }
    if (board) {
      void this.findRuns();
    }
    const [name, flaws] = [fileName(state.match.uri), this.match?.flaws ?? ""];
    this.slider.max = String((this.match?.frames ?? this.frame + 1) - 1);
    this.slider.valueAsNumber = this.frame;
    this.side.selectedIndex = SIDES.indexOf(state.match.side);
    const cycle = `cycle ${String(board?.situation.time ?? "")}`;
    setText(this.clock, state.showsMatch ? cycle : "not shown");
    setText(this.play, this.isPlaying ? "Pause" : "Play");
    setText(this.caption, `${name} ${flaws}`.trim());
  }
}
