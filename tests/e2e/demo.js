import sharp from "sharp";
import { button, card, windowOf } from "../support/browser/actions.js";
import { expect, test } from "../support/browser/browser-table.js";

// The README's animation, which only `npm run screenshots` makes. It shows one seat at a time, so the text is full size.

const WIDTH = 900;
const HEIGHT = 660;
const GLIDE_FRAMES = 6;
const GLIDE_FRAME_MS = 50;

const OVERLAY = `
  <style>
    header { display: none }
    main { gap: 0 }
    #caption { width: ${WIDTH}px; background: #f3bd62; color: #07080c; font: bold 20px/44px system-ui; text-indent: 14px }
    #caption::after { content: "Practice table, not Foundry"; float: right; margin-right: 14px; font: 13px/44px system-ui }
    #pointer { position: fixed; pointer-events: none }
  </style>
  <div id="caption"></div>
  <svg id="pointer" width="28" height="28" viewBox="0 0 28 28">
    <path d="M1 1v22l6-5 4 9 4-2-4-9h8z" fill="#fff" stroke="#000" stroke-width="1.5" />
  </svg>`;

/** Frames are posed one by one, so a slow machine makes the same animation as a fast one. */
class Film {
  #frames = [];
  #left = 0;
  #pointer;

  constructor(table) {
    this.table = table;
    this.page = table.page;
  }

  async cutTo(seat) {
    this.#left = (await this.page.locator(`iframe[name="${seat.name}"]`).boundingBox()).x;
    await this.#style("#caption", { marginLeft: `${this.#left}px` });
    await this.#point({ x: this.#left + WIDTH / 2, y: HEIGHT - 90 });
  }

  caption(text) {
    return this.page.locator("#caption").evaluate((caption, text) => void (caption.textContent = text), text);
  }

  async hold(ms) {
    const clip = { x: this.#left, y: 0, width: WIDTH, height: HEIGHT };
    this.#frames.push({ image: await this.page.screenshot({ clip, animations: "disabled" }), ms });
  }

  async moveTo(target) {
    const { x, y, width, height } = await target.boundingBox();
    const from = this.#pointer;
    const to = { x: x + width * 0.6, y: y + height * 0.6 };
    for (let frame = 1; frame <= GLIDE_FRAMES; frame++) {
      const done = Math.sin(((frame / GLIDE_FRAMES) * Math.PI) / 2);
      await this.#point({ x: from.x + (to.x - from.x) * done, y: from.y + (to.y - from.y) * done });
      await this.hold(GLIDE_FRAME_MS);
    }
    await this.page.mouse.move(to.x, to.y);
    await this.table.settled();
  }

  async click(target, dice) {
    await this.moveTo(target);
    await this.hold(500);
    await this.table.force(dice);
    await target.click();
    await this.table.settled();
  }

  save(path) {
    const images = this.#frames.map(({ image }) => image);
    const delay = this.#frames.map(({ ms }) => ms);
    return sharp(images, { join: { animated: true } })
      .gif({ delay, dither: 0 })
      .toFile(path);
  }

  #point({ x, y }) {
    this.#pointer = { x, y };
    return this.#style("#pointer", { left: `${x}px`, top: `${y}px` });
  }

  #style(selector, style) {
    return this.page.locator(selector).evaluate((element, style) => void Object.assign(element.style, style), style);
  }
}

test("one hit, from the attack to the condition on the token", async ({ table, page }) => {
  test.slow();
  await page.setViewportSize({ width: 2 * WIDTH, height: HEIGHT });
  const { gm, player } = await table.open({ cards: "N" });
  await page.evaluate((overlay) => document.body.insertAdjacentHTML("afterbegin", overlay), OVERLAY);
  await player.target("Thug 1");
  await gm.select("Thug 1");
  const film = new Film(table);

  await film.cutTo(player);
  await film.caption("1. The player attacks");
  await film.hold(900);
  await film.click(button(player.sheet, "Attack with Laser Pistol"), { d100: 25 });

  await film.caption("2. The player picks a part");
  await film.hold(1700);
  await film.click(windowOf(player, "bump").locator('.hitloc-badge[data-part="head"]'), { d10: [6, 8] });

  await film.cutTo(gm);
  await film.caption("3. The GM presses Apply all");
  await film.hold(1900);
  await film.click(button(card(gm), "Apply all"), { d100: 80 });

  await expect.poll(() => gm.icons("Thug 1")).toEqual([expect.stringContaining("Dazed")]);
  await film.caption("4. The damage and the condition are on the token");
  await film.hold(700);
  await film.moveTo(gm.token("Thug 1"));
  await expect(gm.locator(".hitloc-hover")).toContainText("Dazed");
  await film.hold(3000);

  const { size } = await film.save(`${process.env.SCREENSHOTS}/demo.gif`);
  expect(size, "bytes that every reader of the README downloads").toBeLessThan(1_000_000);
});
