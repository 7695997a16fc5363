// What is wrong with the controls that a user can reach now: a line for each.
(notch) => {
  const CONTROLS = "button, a[href], input, select, textarea, summary, [role=option]";
  const LEAST = 44;
  const safe = {
    left: notch.left,
    top: notch.top,
    right: innerWidth - notch.right,
    bottom: innerHeight - notch.bottom,
  };
  const root = document.querySelector("dialog[open], :popover-open") ?? document.body;

  const scrolls = (element) => {
    const { overflowX, overflowY } = getComputedStyle(element);
    return /auto|scroll/.test(overflowX + overflowY);
  };
  /** As a user would: what merely hides its overflow cannot be scrolled. */
  const reach = (target) => {
    for (let part = target.parentElement; part; part = part.parentElement) {
      if (scrolls(part)) {
        const [box, view] = [target, part].map((each) => each.getBoundingClientRect());
        part.scrollLeft += (box.left + box.right - view.left - view.right) / 2;
        part.scrollTop += (box.top + box.bottom - view.top - view.bottom) / 2;
      }
      if (part === root) return;
    }
  };

  const faultOf = (control) => {
    const target = control.matches("[type=checkbox]") ? control.closest("label") : control;
    reach(target);
    const { left, top, right, bottom, width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < LEAST - 0.5) return `is ${width} by ${height}`;
    const beyond = [safe.left - left, safe.top - top, right - safe.right, bottom - safe.bottom];
    if (Math.max(...beyond) > 0.5) return "is off the screen";
    const isShortened = getComputedStyle(target).textOverflow === "ellipsis";
    if (target.matches("button") && !isShortened && target.scrollWidth > target.clientWidth + 1)
      return "is too narrow for its text";
    const [x, y] = [left + width / 2, top + height / 2];
    const points = [
      [x, y],
      [left + 2, y],
      [right - 2, y],
      [x, top + 2],
      [x, bottom - 2],
    ];
    const over = points
      .map((point) => document.elementFromPoint(...point))
      // A card's own Stamp button lies on its corner.
      .find((hit) => !target.contains(hit) && !target.closest(".pattern")?.contains(hit));
    return over === undefined ? "" : `is under ${name(over)}`;
  };
  const name = (element) =>
    `${element?.closest("[id]")?.id} ${element?.dataset.action ?? element?.className}`.trim();

  const controls = [...root.querySelectorAll(CONTROLS)].filter((control) =>
    control.checkVisibility({ visibilityProperty: true }),
  );
  const faults = controls.map((control) => [name(control), faultOf(control)]);
  for (const part of [root, ...root.querySelectorAll("*")]) {
    if (part.scrollTop || part.scrollLeft) part.scrollTo(0, 0);
  }
  if (!controls.length) return ["there are no controls"];
  return [...new Set(faults.filter(([, fault]) => fault).map((pair) => pair.join(" ")))];
};
