// What all dialogs share: closing, and showing an error beside the input that caused it.
import { all, byId } from "../dom.js";
import { describeError } from "../i18n.js";

const TOUCH = matchMedia("(pointer: coarse)");

export class Dialog {
  /** @param {string} name */
  constructor(name) {
    const element = byId(`${name}-dialog`, HTMLDialogElement);
    this.element = element;
    for (const button of all("[data-close]", element)) button.onclick = () => element.close();
    // A text selection that is dragged past the edge ends in a click there too. Closing on the
    // press would hand a finger's click to what lies beneath.
    let isPressOutside = false;
    element.addEventListener("pointerdown", (event) => {
      isPressOutside = event.target === element;
    });
    element.addEventListener("click", (event) => {
      if (isPressOutside && event.target === element) element.close();
    });
  }

  /** @param {() => unknown} submit */
  show(submit) {
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.attempt(submit);
    };
    this.setError("");
    this.element.showModal();
    if (!document.activeElement?.matches("[autofocus]")) this.#focusFirst();
    this.element.querySelector("form")?.scrollTo(0, 0); // The focus may have gone to its footer.
  }

  /** Under a finger that is the heading, as a field would raise the keyboard over the choices. */
  #focusFirst() {
    const fields = all("input, select, textarea, [tabindex='0']", this.element);
    const field = TOUCH.matches ? undefined : fields.find((each) => each.offsetHeight);
    (field ?? this.element.querySelector("h2"))?.focus();
  }

  /** @param {() => unknown} work */
  async attempt(work) {
    this.element.ariaBusy = "true";
    try {
      await work();
      this.setError("");
    } catch (error) {
      this.setError(describeError(error));
    } finally {
      this.element.ariaBusy = null;
    }
  }

  /** @param {string} text */
  setError(text) {
    for (const line of all(".error", this.element)) {
      line.textContent = text;
      if (text) line.scrollIntoView({ block: "nearest" });
    }
  }

  close() {
    this.element.close();
  }
}
