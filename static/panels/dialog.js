// What all dialogs share: closing, and showing an error beside the input that caused it.
import { all, byId } from "../dom.js";
import { describeError } from "../i18n.js";

export class Dialog {
  /** @param {string} name */
  constructor(name) {
    const element = byId(`${name}-dialog`, HTMLDialogElement);
    this.element = element;
    for (const button of all("[data-close]", element)) button.onclick = () => element.close();
    // On pointerdown, so that a text selection dragged past the edge closes nothing.
    element.addEventListener("pointerdown", (event) => {
      if (event.target === element) element.close();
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
    for (const line of all(".error", this.element)) line.textContent = text;
  }

  close() {
    this.element.close();
  }
}
