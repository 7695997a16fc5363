// The list of cards. A long group gets its cards a page at a time, as they are scrolled to.
import { all, byId, make } from "../dom.js";
import { formatCount, t, translate } from "../i18n.js";
import { Projector } from "./projector.js";

/** @import { Group, Item } from "./types" */
/**
 * @typedef {object} Wishes
 * @property {(item: Item) => Promise<void>} open
 * @property {(item: Item) => Promise<void>} stamp
 * @property {(group: Group) => void} showAll
 */

const PAGE = 48;
/** Of a collection that shares the list with other groups. */
const SAMPLE = 8;
const LONGEST_ABOUT = 700;

/** @param {string} id */
function fromTemplate(id) {
  const copy = byId(id, HTMLTemplateElement).content.firstElementChild?.cloneNode(true);
  const element = /** @type {HTMLElement} */ (copy);
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (element.querySelector(selector));
  return { element, part };
}

/** @param {Item} item */
function aboutOf({ about }) {
  return about.length > LONGEST_ABOUT ? `${about.slice(0, LONGEST_ABOUT)}…` : about;
}

export class Cards {
  #list = byId("library-groups");
  #projector;
  #wishes;
  #about = document.createElement("li");
  /** @type {Item | undefined} */
  #chosen;
  #isChosenShown = false;
  #pager;

  /**
   * @param {HTMLElement} scroller
   * @param {Wishes} wishes
   */
  constructor(scroller, wishes) {
    this.#projector = new Projector(scroller);
    this.#wishes = wishes;
    this.#about.id = "library-about";
    this.#pager = new IntersectionObserver(
      (changes) => {
        for (const { target, isIntersecting } of changes) {
          if (isIntersecting && target instanceof HTMLElement) target.click();
        }
      },
      { root: scroller, rootMargin: "600px" },
    );
    this.#list.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  /** @param {Group[]} groups */
  show(groups) {
    this.#projector.clear();
    this.#pager.disconnect();
    this.#isChosenShown = false;
    this.#list.replaceChildren(...groups.map((group) => this.#section(group, groups.length > 1)));
  }

  /** @returns {HTMLElement | undefined} */
  get first() {
    return all(".open", this.#list)[0];
  }

  /**
   * @param {Group} group
   * @param {boolean} isOneOfMany
   */
  #section(group, isOneOfMany) {
    const { element, part } = fromTemplate("library-group");
    const { items, remarks = [], credit = "", links = [], remove } = group;
    translate(element);
    element.dataset.group = group.id;
    part("h2").textContent = `${group.title} · ${formatCount(items.length)}`;
    part(".hint").textContent = remarks.join("\n");
    part(".hint").hidden = isOneOfMany || !remarks.length;
    const anchors = links.map(({ text, address: href, download }) =>
      make("a", download ? { href, download } : { href, target: "_blank", rel: "noopener" }, text),
    );
    part(".credit").append(...(credit ? [make("span", {}, credit)] : []), ...anchors);
    part(".credit").hidden = !links.length;
    part(".forget").hidden = !remove;
    part(".forget").onclick = () => remove?.();

    const more = part(".more");
    const isSample = isOneOfMany && group.isCollection;
    let shown = 0;
    /** @param {number} count */
    const add = (count) => {
      part("ul").append(...items.slice(shown, shown + count).flatMap((item) => this.#card(item)));
      shown += count;
      more.hidden = shown >= items.length;
    };
    add(isSample ? SAMPLE : PAGE);
    more.textContent = t(isSample ? "library.showAll" : "library.more");
    more.onclick = () => (isSample ? this.#wishes.showAll(group) : add(PAGE));
    if (!isSample) this.#pager.observe(more);
    return element;
  }

  /** @param {Item} item */
  #card(item) {
    const { element, part } = fromTemplate("library-card");
    const [open, stamp] = [part(".open"), part(".stamp")];
    element.dataset.id = item.id;
    part("b").textContent = item.name;
    part("small").textContent = item.fact;
    open.title = aboutOf(item);
    /** @param {Promise<void>} work which may have to download the pattern */
    const showBusy = async (work) => {
      element.ariaBusy = "true";
      await work;
      element.ariaBusy = null;
    };
    open.onclick = () => {
      this.#choose(item, element);
      showBusy(this.#wishes.open(item));
    };
    stamp.title = stamp.ariaLabel = t("library.stamp", { name: item.name });
    stamp.onclick = () => showBusy(this.#wishes.stamp(item));
    this.#projector.add(/** @type {HTMLCanvasElement} */ (part("canvas")), item);
    // The same item can be in two groups.
    if (item !== this.#chosen || this.#isChosenShown) return [element];
    this.#isChosenShown = true;
    element.ariaCurrent = "true";
    return [element, this.#about];
  }

  /**
   * Mark a card, and say more about it in a row below its own.
   * @param {Item} item
   * @param {HTMLElement} card
   */
  #choose(item, card) {
    [this.#chosen, this.#isChosenShown] = [item, true];
    for (const other of all("[aria-current]", this.#list)) other.ariaCurrent = null;
    card.ariaCurrent = "true";
    this.#about.textContent = aboutOf(item);
    card.after(this.#about);
    this.#about.scrollIntoView({ block: "nearest" });
    card.scrollIntoView({ block: "nearest" });
  }

  /**
   * The arrows go from card to card, since Tab would take hundreds of presses.
   * @param {KeyboardEvent} event
   */
  #moveFocus(event) {
    const card = event.target instanceof Element && event.target.closest(".pattern");
    if (!card || !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    event.stopPropagation();
    const cards = all(".pattern", this.#list);
    const at = cards.indexOf(/** @type {HTMLElement} */ (card));
    const isForward = ["ArrowRight", "ArrowDown"].includes(event.key);
    const ahead = isForward ? cards.slice(at + 1) : cards.slice(0, at).reverse();
    const isSideways = ["ArrowLeft", "ArrowRight"].includes(event.key);
    const next = ahead.find((other) => isSideways || other.offsetLeft === cards[at]?.offsetLeft);
    (next?.querySelector("button") ?? (isForward ? null : byId("library-search")))?.focus();
  }
}
