// The board on the screen as it was last saved, which is also what a new worker starts on.
import { leaveUnwritten, newId, prune, writeBoard } from "./boards.js";
import { boardsInUse, claim, currentLink, hasHomeBoard, remember } from "./tab.js";

/** @import { LinkView } from "../types" */
/** @import { Board, Card, Packed, Taken } from "./types" */

const VIEW_MILLISECONDS = 300;

export class CurrentBoard {
  /** @type {Board | undefined} */
  board;
  /** Python's number for it, which changes when another pattern is opened. */
  document = -1;
  /** The number of the opening board, for as long as it has at most been watched.
   * @type {number | undefined} */
  opening;
  /** Settles when all that was saved so far has been written, or has failed to be. */
  written = Promise.resolve();
  #id = "";
  #linked = -1;
  #isStored = false;
  /** @type {Promise<(() => void) | null>} */
  #lock = Promise.resolve(null);
  #viewTimer = 0;
  /** Undo can bring back a document, and Python then knows nothing of its edits. @type {Set<number>} */
  #edited = new Set();

  constructor() {
    addEventListener("pagehide", () => {
      leaveUnwritten(this.board && this.#viewTimer ? [this.board] : []);
    });
  }

  /**
   * Go on with a stored board that Python has opened: in its place if this tab holds the lock, or
   * else as a copy.
   * @param {number} document
   * @param {Taken} taken
   */
  resume(document, { id, card, bytes, release }) {
    this.#switchTo(document, release ? id : newId(), release);
    if (release && card.kind === "edited") this.#edited.add(document);
    const kind = release || card.kind === "linked" ? card.kind : "opened";
    // A copy is no newer than its original, unless that is a kept board, which stands apart.
    const savedAt = release ? card.savedAt : card.kind === "kept" ? Date.now() : card.savedAt - 1;
    this.board = { id: this.#id, card: { ...card, kind, savedAt }, bytes };
    this.#isStored = !!release;
    this.#pointTo(currentLink());
    if (!release) this.write();
  }

  /**
   * Go on with the same board in a new worker.
   * @param {number} document
   */
  renumber(document) {
    if (this.#edited.has(this.document)) this.#edited.add(document);
    this.document = document;
  }

  /** @param {number} document the opening board's */
  beginOpening(document) {
    this.opening = document;
    remember({ home: undefined });
  }

  /** Leave the board as it is stored, and go on without one. */
  drop() {
    this.#switchTo(-1, newId(), null);
  }

  /**
   * @param {number} document
   * @param {string} id
   * @param {(() => void) | null} release
   */
  #switchTo(document, id, release) {
    if (this.#viewTimer) this.write({ cardOnly: true });
    Promise.all([this.#lock, this.written]).then(([letGo]) => letGo?.());
    this.#lock = release ? Promise.resolve(release) : claim(id);
    [this.document, this.#id, this.board, this.#isStored] = [document, id, undefined, false];
  }

  /**
   * Store a board that Python has packed. They come in the order in which they were on the screen.
   * @param {Packed} packed
   * @param {ArrayBuffer} bytes
   * @param {{view: LinkView, link: string | null} | null} shown null if the board has been left
   */
  accept({ document, facts, isEdited, hasRun }, bytes, shown) {
    if (document === this.opening && !isEdited && (!shown || !hasHomeBoard())) return;
    if (document === this.opening) this.opening = undefined;
    // Undo does not outlast the page, so what was cleared away stays among the recent boards.
    const isCleared = isEdited && !hasRun && facts.population === "0";
    const isNew = document !== this.document || (isCleared && this.board?.card.population !== "0");
    if (isNew) this.#switchTo(document, newId(), null);
    if (isEdited) this.#edited.add(document);
    const isAsSent = document === this.#linked && !hasRun;
    /** @type {Card} */
    const card = {
      ...facts,
      kind: this.#edited.has(document) ? "edited" : isAsSent ? "linked" : "opened",
      savedAt: Date.now(),
      view: shown?.view ?? this.board?.card.view ?? null,
      fingerprint: `${bytes.byteLength}:${new Uint8Array(bytes.slice(-4)).join()}`, // zlib's sum
    };
    this.board = { id: this.#id, card, bytes };
    if (shown) this.#pointTo(shown.link);
    this.write();
    if (isNew) this.written.then(boardsInUse).then(prune);
  }

  /** @param {string | null} link */
  #pointTo(link) {
    remember(link ? { link, linked: this.#id } : { home: this.#id });
  }

  /**
   * Someone else's board, only looked at, is not where a new visit should start.
   * @param {number} document
   */
  markLinked(document) {
    this.#linked = document;
    if (document === this.document && this.board?.card.kind === "opened") {
      this.amend({ kind: "linked" });
    }
  }

  /** @param {Partial<Card>} news */
  amend(news) {
    if (!this.board) return;
    this.board = { ...this.board, card: { ...this.board.card, ...news } };
    this.#viewTimer ||= setTimeout(() => this.write({ cardOnly: true }), VIEW_MILLISECONDS);
  }

  write({ cardOnly = false } = {}) {
    clearTimeout(this.#viewTimer);
    this.#viewTimer = 0;
    const { board } = this;
    if (!board) return;
    this.written = writeBoard(board, { cardOnly: cardOnly && this.#isStored }).then((isStored) => {
      if (board.id === this.#id) this.#isStored = isStored;
    });
  }
}
