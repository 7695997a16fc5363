// What goes with the picture of two boards' difference: its key, and when and where they part.

import { ONLY_FRONT, ONLY_OTHER, themeColour } from "../board/colours.js";
import { placeText } from "../board/places.js";
import { all, byId, make, setText } from "../dom.js";
import { fromWire, outline } from "../editing/boxes.js";
import { formatCount, plural, t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";
import { compare, frontIndex, otherIndex } from "./layers.js";

/** @import { App } from "../app.js" */
/** @import { Other, Parting, Place } from "../python/protocol" */

/** In CSS pixels. */
const SHAPES_FROM = 6;

export class Difference {
  #app;
  /** The boards that the story is of. */
  #asked = "";
  /** @type {Parting | undefined} */
  #parting;
  #language = "";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.screen.overlays.push((context) => this.#draw(context));
  }

  /** @param {Other} other */
  hear({ differing, generation }) {
    const isAbreast = generation === this.#app.status?.generation;
    const waiting = isAbreast ? "difference.working" : "difference.behind";
    const text =
      differing === null
        ? t(waiting, { generation: formatCount(generation) })
        : differing === "0"
          ? t("difference.none")
          : plural("difference.count", differing);
    setText(byId("difference-count"), text);
    const isAlongside = differing === null || isAbreast;
    const other = { number: otherIndex(this.#app) + 1, generation: formatCount(generation) };
    setText(byId("difference-when"), isAlongside ? "" : t("difference.when", other));
  }

  update() {
    const app = this.#app;
    const { comparison, edition, rule } = app.status ?? {};
    byId("difference").hidden = !comparison?.isDifference;
    const asked = comparison?.isDifference ? `${edition} ${comparison.other}` : "";
    if (asked !== this.#asked) this.#ask(asked).catch(reportError);
    if (!asked) return;
    const [first, second, changed] = all("#difference-key span");
    if (first) setText(first, t("difference.only", { number: frontIndex(app) + 1 }));
    if (second) setText(second, t("difference.only", { number: otherIndex(app) + 1 }));
    if (changed) changed.hidden = rule?.states === 2;
    if (this.#language !== document.documentElement.lang) this.#tell();
  }

  /** @param {string} asked */
  async #ask(asked) {
    this.#asked = asked;
    this.#parting = undefined;
    this.#tell();
    if (!asked) return this.#app.ask("cancel", { only: "layers.parting" });
    // Where they part is mostly known at once, and where that spreads may take seconds.
    for (const toTheSpread of [false, true]) {
      const parting = await this.#app.ask("layers.parting", { toTheSpread });
      if (asked !== this.#asked) return;
      this.#parting = parting;
      this.#tell();
      if (!parting.parts) return;
    }
  }

  #tell() {
    this.#language = document.documentElement.lang;
    byId("difference-story").replaceChildren(...this.#story());
    this.#app.repaint();
  }

  #story() {
    if (!this.#parting) return [t("difference.looking")];
    const { parts, spreads, staysAlike } = this.#parting;
    const [since, until] = [this.#parting.since, this.#parting.until].map(formatCount);
    if (!parts) return [t(staysAlike ? "difference.never" : "difference.notYet", { since, until })];
    return [
      this.#link("difference.parts", parts),
      spreads ? this.#link("difference.spreads", spreads) : "",
      staysAlike ? t("difference.rejoins", { until }) : "",
    ];
  }

  /**
   * @param {string} key
   * @param {Place} place
   */
  #link(key, { generation, box }) {
    const app = this.#app;
    const go = async () => {
      await app.interrupt();
      await compare(app, { linksTime: true });
      await app.call("time.go", { to: generation });
      app.moveCamera((camera) => camera.keepInView(box, app.screen.freeBox()));
    };
    const [x, y] = [box.x, box.y].map((at) => at.replace("-", "−"));
    const text = placeText(app.status?.topology, key, box, {
      generation: formatCount(generation),
      x,
      y,
    });
    const onclick = () => {
      app.screen.canvas.focus({ preventScroll: true });
      go().catch(reportError);
    };
    return make("button", { type: "button", title: t("difference.go"), onclick }, text);
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    const { camera, picture } = this.#app.screen;
    if (!picture.status?.comparison?.isDifference) return;
    for (const place of [this.#parting?.parts, this.#parting?.spreads]) {
      if (place?.generation !== picture.status.generation) continue;
      const { x, y, width, height } = fromWire(place.box);
      const around = { x: x - 1n, y: y - 1n, width: width + 2n, height: height + 2n };
      outline(context, camera, around, { colour: "text", wash: 0, dashed: true });
    }
    const { view, dots } = picture;
    if (view.shrink || camera.cellWidth < SHAPES_FROM * camera.ratio) return;
    // Colour is not the only sign: the other board's cells are hollow.
    const corner = camera.toScreen(BigInt(view.x), BigInt(view.y));
    const { cellWidth, cellHeight, hexagonal, ratio } = camera;
    context.fillStyle = themeColour("board");
    dots.forEach((dot, at) => {
      if (!(dot & ONLY_OTHER)) return;
      const [column, row] = [(at % view.columns) + 0.5, Math.floor(at / view.columns) + 0.5];
      const x = corner.x + (column - (hexagonal ? row / 2 : 0)) * cellWidth + ratio / 2;
      const y = corner.y + row * cellHeight + ratio / 2;
      const [width, height] = [0.44 * cellWidth, (dot & ONLY_FRONT ? 0.16 : 0.44) * cellWidth];
      context.fillRect(x - width / 2, y - height / 2, width, height);
    });
  }
}
