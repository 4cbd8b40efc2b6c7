import { button, element, fileName } from "./dom";
import { withNested } from "./protocol";
import type { Session } from "./session";

/** Asks for a name, and adds the situation to the script's test file. */
export class TestSaver {
  private readonly name = element("input", {
    ariaLabel: "The test's name",
    required: true,
  });
  private readonly cancel = button("Cancel", () => (this.form.hidden = true));
  readonly form: HTMLFormElement = element(
    "form",
    { id: "test", className: "line", hidden: true },
    element("label", {}, "Name", this.name),
    element("button", {}, "Add"),
    this.cancel,
  );
  readonly opener = button("Save as test…", this.open.bind(this));

  constructor(private readonly session: Session) {
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.form.hidden = true;
      this.opener.focus();
      void session.attempt(this.save(this.name.value));
    };
  }

  private open(): void {
    const { board, situation } = this.session;
    const rules = board?.rules.flatMap(withNested);
    const chosen = rules?.find(
      (it) => it.id === board?.chosen && it.state === "holds",
    );
    const ball = `the ball at (${situation.ball?.join(", ") ?? ""})`;
    this.name.value = chosen ? `${chosen.name} with ${ball}` : ball;
    this.form.hidden = false;
    this.name.focus();
    this.name.select();
  }

  private async save(name: string): Promise<void> {
    const { session } = this;
    const { edit, file } = await session.ask("newTest", {
      ...session.scene,
      name,
    });
    await session.host.apply(edit);
    await session.host.save([file]);
    session.say(`Added “${name}” to ${fileName(file)}.`);
  }
}
