import assert from "node:assert/strict";
import { eventually } from "./support.mjs";

/** How long one try of an action waits for its effect. */
export const TRY = { timeout: 5000 };

/** Drives the board's page, in any host. `root` is the page, or the frame that holds it. */
export class Board {
  constructor(page, root = page) {
    this.page = page;
    this.root = root;
  }

  /** The things of a kind that are drawn for a place. */
  at(selector, place) {
    const [x, y] = place.map((it) => it.toFixed(2).replace(".00", ""));
    return this.root.locator(`${selector}[data-x="${x}"][data-y="${y}"]`);
  }

  button(name) {
    return this.root.getByRole("button", { name, exact: true });
  }

  says(text) {
    return this.root.locator("#status", { hasText: text }).waitFor();
  }

  holding(names) {
    const shown = this.root.locator("#rules .holds .name");
    return eventually(async () =>
      assert.deepEqual(await shown.allTextContents(), names),
    );
  }

  async pointAt([x, y], options) {
    const ground = await eventually(async () => {
      const box = await this.root.locator("#pitch").boundingBox();
      assert.ok(box);
      return box;
    });
    await this.page.mouse.move(
      ground.x + ground.width * (0.5 + x / 115),
      ground.y + ground.height * (0.5 + y / 78),
      options,
    );
  }

  /** Presses at one place and moves to another, until a `selector` is seen there. */
  carry(selector, from, to) {
    return eventually(async () => {
      await this.root.locator("#pitch").scrollIntoViewIfNeeded();
      await this.at(selector, from).first().waitFor();
      await this.pointAt(from);
      await this.page.mouse.down();
      await this.pointAt(to, { steps: 3 });
      await this.at(selector, to)
        .first()
        .waitFor(TRY)
        .catch(async (error) => {
          await this.page.keyboard.press("Escape");
          await this.page.mouse.up();
          throw error;
        });
    });
  }

  async drag(selector, from, to) {
    await this.carry(selector, from, to);
    await this.page.mouse.up();
  }

  /** Leaves no match and no players, and sets the rest. */
  async setUp({ ball = [0, 0], owner = "" } = {}) {
    await this.root.locator(".ball").waitFor();
    await eventually(async () => {
      const leftOver = this.root.locator(
        '.shirt[aria-pressed="true"], [aria-label="Close the match"]:visible',
      );
      if (await leftOver.count()) {
        await leftOver.first().click(TRY);
        assert.fail("something was left on the board");
      }
    });
    await this.root.getByLabel("Mode").selectOption("play_on");
    await this.root.getByLabel("Owner").selectOption(owner);
    for (const field of ["Time", "Our goals", "Their goals"]) {
      await this.root.getByLabel(field).fill("0");
    }
    const { x, y } = await this.root
      .locator(".ball")
      .evaluate((it) => ({ ...it.dataset }));
    if (`${x},${y}` !== ball.join()) {
      await this.drag(".ball", [Number(x), Number(y)], ball);
    }
  }
}
