// A tap that closes something does nothing else.
import { all } from "./dom.js";

const DOUBLE_CLICK_MILLISECONDS = 500;
/** How far apart its two presses may be, in CSS pixels. */
const DOUBLE_CLICK_SLOP = 12;

/** @type {MouseEvent | undefined} */
let firstClick;

/**
 * This click has changed what lies under the pointer, so a second one at once is not meant for that.
 * @param {MouseEvent} click
 */
export function ignoreSecondClick(click) {
  firstClick = click;
}

/** @param {PointerEvent} press */
function isSecondClick(press) {
  return (
    !!firstClick &&
    press.timeStamp - firstClick.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
    Math.hypot(press.x - firstClick.x, press.y - firstClick.y) < DOUBLE_CLICK_SLOP
  );
}

export function guardTaps() {
  let isSpent = false;
  /** @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  /** @param {PointerEvent} press */
  const onPress = (press) => {
    const menus = all(":popover-open").filter((menu) => !press.composedPath().includes(menu));
    for (const menu of menus) menu.hidePopover();
    isSpent = menus.length > 0 || isSecondClick(press);
    firstClick = undefined;
    if (isSpent) swallow(press);
  };
  addEventListener("pointerdown", onPress, { capture: true });
  // A finger's click goes to what is there when it lifts. A key's click has no count.
  addEventListener("click", (click) => isSpent && click.detail && swallow(click), {
    capture: true,
  });
}
