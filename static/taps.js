// A tap that closes something does nothing else, and a double click does one thing.
import { all } from "./dom.js";

const DOUBLE_CLICK_MILLISECONDS = 500;
/** How far apart its two presses may be, in CSS pixels. */
const DOUBLE_CLICK_SLOP = 12;

/** @type {{click: MouseEvent, spares: (target: Element) => boolean} | undefined} */
let first;

/**
 * This click has changed what lies under the pointer, so a second one at once is not meant for that.
 * @param {MouseEvent} click
 */
export function ignoreSecondClick(click) {
  first = { click, spares: () => false };
}

/**
 * A control may give way to the board, as it closes its dialog, or to a backdrop or a menu that it
 * opens.
 * @param {MouseEvent} click
 */
function ignoreSecondClickBeside(click) {
  const { target } = click;
  if (!(target instanceof Element) || target.matches("#board")) return;
  const isInMenu = !!target.closest("[popover]");
  const others = isInMenu ? "#board, dialog" : "#board, dialog, [popover] *";
  first = { click, spares: (next) => !next.matches(others) };
}

/** @param {PointerEvent} press */
function isSecondClick({ timeStamp, x, y, target }) {
  return (
    !!first &&
    timeStamp - first.click.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
    Math.hypot(x - first.click.x, y - first.click.y) < DOUBLE_CLICK_SLOP &&
    !(target instanceof Element && first.spares(target))
  );
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardTaps() {
  let isSpent = false;
  /** @param {PointerEvent} press */
  const onPress = (press) => {
    const menus = all(":popover-open").filter((menu) => !press.composedPath().includes(menu));
    for (const menu of menus) menu.hidePopover();
    isSpent = menus.length > 0 || isSecondClick(press);
    first = undefined;
    if (isSpent) swallow(press);
  };
  /** @param {MouseEvent} click a finger's goes to what is there when it lifts */
  const onClick = (click) => {
    if (!click.detail) return; // A key's has no count.
    if (isSpent) swallow(click);
    else ignoreSecondClickBeside(click);
    isSpent = false;
  };
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
