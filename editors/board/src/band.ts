import { button, element, setText, shape } from "./dom";
import type { Playback } from "./playback";
import type { Rule, Run } from "./protocol";

/** The frames of the match in which a rule holds. */
export class Band {
  private readonly path = shape("path");
  private readonly picture = shape("svg", { preserveAspectRatio: "none" });
  private readonly track = element(
    "span",
    { className: "track" },
    this.picture,
  );
  private readonly share = element("span", { className: "share" });
  private readonly previous = button("‹", this.jump.bind(this, -1));
  private readonly next = button("›", this.jump.bind(this, 1));
  readonly root = element(
    "span",
    { className: "band" },
    this.track,
    this.share,
    this.previous,
    this.next,
  );
  private runs: Run[] | undefined;

  constructor(private readonly playback: Playback) {
    this.picture.append(this.path);
    this.track.onclick = (event) => {
      const { left, width } = this.track.getBoundingClientRect();
      playback.seek(((event.x - left) / width) * (playback.match?.frames ?? 0));
    };
  }

  show(rule: Rule): void {
    const runs = this.playback.runsOf(rule);
    if (runs === this.runs) {
      return;
    }
    this.runs = runs;
    const frames = this.playback.match?.frames ?? 1;
    const held = runs?.reduce((sum, [first, end]) => sum + end - first, 0);
    const bars = runs?.map(
      ([first, end]) =>
        `M${String(first)} 0H${String(end)}v1H${String(first)}z`,
    );
    this.picture.setAttribute("viewBox", `0 0 ${String(frames)} 1`);
    this.path.setAttribute("d", bars?.join("") ?? "");
    setText(this.share, held === undefined ? "" : percent(held / frames));
    this.share.title = `It holds in ${String(held ?? "")} of ${String(frames)} frames`;
    this.previous.title =
      this.previous.ariaLabel = `Previous firing of ${rule.name}`;
    this.next.title = this.next.ariaLabel = `Next firing of ${rule.name}`;
    this.previous.disabled = this.next.disabled = !held;
  }

  /** To where a run starts. After the last comes the first. */
  private jump(direction: 1 | -1): void {
    const starts = (this.runs ?? []).map(([first]) => first);
    const ordered = direction > 0 ? starts : starts.reverse();
    const isAhead = (start: number): boolean =>
      (start - this.playback.frame) * direction > 0;
    const start = ordered.find(isAhead) ?? ordered[0];
    if (start !== undefined) {
      this.playback.pause();
      this.playback.seek(start);
    }
  }
}

/** Rounding never makes it look like always or never. */
function percent(share: number): string {
  if (share > 0 && share < 0.005) {
    return "<1%";
  }
  return `${String(Math.min(Math.round(share * 100), share < 1 ? 99 : 100))}%`;
}
