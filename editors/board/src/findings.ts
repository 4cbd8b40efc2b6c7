import { element, setText } from "./dom";
import { latest } from "./latest";
import type { Finding, Survey } from "./protocol";
import type { Session } from "./session";

/** What `survey` finds. It can take seconds, so it runs only while the list is open. */
export function findings(session: Session): HTMLElement {
  const summary = element("summary", {}, "Survey");
  const list = element("ul");
  const root = element("details", { id: "survey" }, summary, list);
  /** The revision that the list is about. */
  let surveyed: string | undefined;

  const row = ({ kind, message, situation, place }: Finding): HTMLElement => {
    const onclick = (): void => {
      session.show(situation);
      if (place) {
        session.reveal(place);
      }
    };
    const name = element("span", { className: "name" }, kind);
    return element(
      "li",
      {},
      element("button", { onclick }, name, " ", message),
    );
  };
  const show = ({ findings, open }: Survey): void => {
    setText(summary, `Survey: ${String(findings.length || "nothing")} found`);
    const doubts = open.map((text) =>
      element("li", { className: "hint" }, `Open: ${text}.`),
    );
    list.replaceChildren(...findings.map(row), ...doubts);
  };
  const survey = latest(async () => {
    const revision = session.board?.revision;
    if (root.open && revision && revision !== surveyed) {
      const answer = session.ask("survey", {});
      await session.attempt(answer);
      const found = await answer.catch(() => undefined);
      if (revision === session.board?.revision) {
        surveyed = revision;
        setText(summary, "Survey");
        if (found) {
          show(found);
        }
      }
    }
  });
  const follow = (): void => {
    if (session.board?.revision !== surveyed) {
      surveyed = undefined;
      setText(summary, root.open ? "Survey: looking…" : "Survey");
      list.replaceChildren();
      void survey();
    }
  };
  root.ontoggle = follow;
  session.listen(follow);
  return root;
}
