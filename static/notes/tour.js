// Follows a board's script in the app: its camera, its speed and its stops.
import { byId } from "../dom.js";
import { t } from "../i18n.js";
import { notify } from "../panels/toasts.js";
import { speedAt } from "../speed.js";
import { hurried, TourCard } from "./card.js";
import { lookAt, paceAt, viewAt } from "./views.js";

/** @import { App } from "../app.js" */
/** @import { Notes, View } from "../python/protocol" */

/**
 * A link starts at the board's generation, and would leave a tour's earlier stops behind.
 * @param {App} app
 */
export async function rewindTour(app) {
  const { notes, generation, firstGeneration } = app.status ?? {};
  const [first, now] = [Number(firstGeneration), Number(generation)];
  if (!notes?.stops.some((it) => it.caption && first <= it.generation && it.generation < now))
    return;
  const isEdited = (await app.ask("graph.points")).edits.length > 0;
  if (!isEdited) await app.call("time.go", { to: `${firstGeneration}` });
  await app.settle();
  notify(t(isEdited ? "tour.notRewound" : "tour.rewound"));
}

export class Tour {
  /** Where the script last left the camera. It steers only until the user has moved that. */
  #left = "";
  #generation = "";
  #size = "";
  /** The script's own pace, as last set, so that one which the user chooses instead stays. */
  #pace = "";
  /** Next has made it play faster, until the next stop. */
  #isHurrying = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.card = new TourCard({
      isPlaying: () => app.isRunning,
      playOn: (generations) => this.#playOn(generations),
      async goTo(generation) {
        await app.interrupt();
        await app.call("time.go", { to: `${generation}` });
      },
      onStop: ({ view }) => this.#steer((notes) => notes.views[view ?? -1]),
    });
    app.onPresent((hasView) => this.#begin(hasView));
    app.onChange(() => this.#update());
  }

  get #camera() {
    return JSON.stringify(this.#app.camera.save());
  }

  /** @param {boolean} hasView the board has come with one of its own, as a link does */
  #begin(hasView) {
    const { status } = this.#app;
    if (!status) return;
    this.card.forget();
    this.card.show(status);
    [this.#generation, this.#pace] = [status.generation, ""];
    if (this.card.present) return;
    this.#left = status.notes?.track.some(Boolean) ? this.#camera : "";
    if (!hasView) this.#steer((notes) => viewAt(notes, Number(status.generation)));
  }

  /** @param {(notes: Notes) => View | undefined} choose */
  #steer(choose) {
    const app = this.#app;
    const notes = app.status?.notes;
    const view = notes?.steers ? choose(notes) : undefined;
    if (!notes || !view) return;
    if (!view.fits) app.moveCamera(() => lookAt(app.screen, notes, view));
    app.follows = view.fits;
    this.#left = this.#camera;
  }

  #update() {
    const app = this.#app;
    const { status } = app;
    if (!status) return;
    const generation = Number(status.generation);
    const hasMoved = status.generation !== this.#generation;
    this.#generation = status.generation;
    const isSteering = app.follows ? !!this.#left : this.#left === this.#camera;
    const isBack = status.generation === status.startGeneration && !app.playing;
    if (hasMoved && (isSteering || isBack)) this.#steer((notes) => viewAt(notes, generation));
    const size = `${app.camera.width} ${app.camera.height}`;
    if (size !== this.#size && isSteering) {
      const view = this.card.present?.view ?? -1;
      this.#steer((notes) => notes.views[view] ?? viewAt(notes, generation));
    }
    this.#size = size;
    this.card.show(status);
    byId("tour").hidden ||= byId("tour").dataset.closed === status.document;

    if (this.#isHurrying && !app.playing) app.setPace(null);
    this.#isHurrying &&= app.playing;
    const pace = status.notes && paceAt(status.notes, generation);
    if (`${pace}` === this.#pace) return;
    this.#pace = `${pace}`;
    app.setPace(pace);
  }

  /** @param {number} generations */
  async #playOn(generations) {
    const app = this.#app;
    const { stepsPerSecond, power } = speedAt(app.speedLevel);
    const faster = app.pace ? null : hurried([stepsPerSecond, 2 ** power], generations);
    this.#left = this.#camera;
    this.#isHurrying = !!faster;
    if (faster) app.setPace(faster);
    await app.setPlaying(true);
  }
}
