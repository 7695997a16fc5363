// The first page: the rule to play with, and the exercise's example. Python works out every fate.
import { all, byId, make, setText } from "../dom.js";
import { t } from "../i18n.js";
import { Grid } from "./grid.js";
import { Switches } from "./switches.js";
import { neighbours, tell, withCode } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Basics, Board, Place } from "./types" */

const FIRST_SQUARE = [
  [0, 1, 0],
  [0, 0, 1],
  [1, 0, 0],
];
const CENTRE = 4;

export class RulePage {
  #app;
  #table;
  #square;
  #before = new Grid();
  #after = new Grid();
  /** @type {Place} */
  #picked = [0, 1];

  /**
   * @param {App} app
   * @param {Basics} basics
   * @param {(work: () => unknown) => void} attempt
   */
  constructor(app, { table }, attempt) {
    this.#app = app;
    this.#table = table;
    this.#square = new Switches(byId("learn-square"), () => attempt(() => this.#judgeSquare()));
    byId("learn-pair").append(this.#before.element, this.#after.element);
  }

  /** @param {Board} board */
  async show(board) {
    this.#square.show(this.#square.board.length ? this.#square.board : FIRST_SQUARE);
    byId("learn-task").replaceChildren(...withCode(t("learn.task")));
    await Promise.all([this.#judgeSquare(), this.#showExample(board)]);
  }

  async #judgeSquare() {
    const { board } = this.#square;
    const cell = board.flat()[CENTRE];
    const story = (await this.#app.ask("learn.explain", { board })).stories[CENTRE];
    if (!story) return;
    const result = byId("learn-result");
    result.className = `cell ${story.value ? "alive" : "dead"}`;
    setText(result, String(story.value));
    setText(byId("learn-verdict"), t(`learn.verdict.${story.fate}`));
    setText(byId("learn-because"), t(`learn.was.${cell}`, { neighbours: neighbours(story.count) }));
    for (const clause of all("[data-fates]")) {
      clause.ariaCurrent = clause.dataset.fates?.split(" ").includes(story.fate) ? "true" : null;
    }
    for (const [state, fates] of this.#table.entries()) {
      const cells = fates.map(({ fate, value }, count) => {
        const chip = make("span", { className: `cell ${value ? "alive" : "dead"}` }, String(count));
        chip.classList.toggle("centre", state === cell && count === story.count);
        chip.role = "img";
        chip.title = chip.ariaLabel = `${neighbours(count)}: ${t(`learn.verdict.${fate}`)}`;
        return chip;
      });
      byId(`learn-table-${state}`).replaceChildren(...cells);
    }
  }

  /** @param {Board} board */
  async #showExample(board) {
    const { next, stories } = await this.#app.ask("learn.explain", { board });
    const width = board[0]?.length ?? 0;
    const labels = board.map((cells, row) =>
      cells.map((_, column) => stories[row * width + column]?.count ?? ""),
    );
    /** @param {number} index */
    const pick = (index) => {
      const story = stories.at(index % stories.length);
      if (!story) return;
      const cell = /** @type {Place} */ ([story.row, story.column]);
      this.#picked = cell;
      this.#before.draw(t("learn.picture.counted"), { cells: board, labels, cell, hasLens: true });
      this.#after.draw(t("learn.picture.next"), { cells: next, cell });
      setText(byId("learn-story"), tell(story));
      byId("learn-next-cell").onclick = () => pick(stories.indexOf(story) + 1);
    };
    for (const grid of [this.#before, this.#after]) {
      grid.onPick = ([row, column]) => pick(row * width + column);
    }
    pick(this.#picked[0] * width + this.#picked[1]);
  }
}
