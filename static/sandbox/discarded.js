// The list from which a discarded text is brought back.
import { byId, make } from "../dom.js";
import { t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";

/** @import { Discarded } from "./drafts.js" */

const SHOWN_CHARACTERS = 5000;

const dialog = new Dialog("drafts");

/**
 * @param {Discarded[]} list
 * @param {(discarded: Discarded) => void} bringBack
 * @param {(name: string) => string} [label]
 */
export function showDiscarded(list, bringBack, label = (name) => name) {
  const rows = list.map((discarded) => {
    const { time, files } = discarded;
    const names = [...files.keys()].map(label).join(", ");
    const [text = ""] = files.values();
    const when = new Date(time).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const onclick = () => {
      dialog.close();
      bringBack(discarded);
    };
    const ariaLabel = `${t("drafts.bringBack")}: ${names}, ${when}`;
    return make(
      "li",
      {},
      make("strong", {}, names),
      make("span", { className: "hint" }, when),
      make(
        "button",
        { type: "button", className: "outlined", ariaLabel, onclick },
        t("drafts.bringBack"),
      ),
      make("pre", { tabIndex: 0 }, text.slice(0, SHOWN_CHARACTERS)),
    );
  });
  byId("drafts-list").replaceChildren(...rows);
  dialog.show(() => {});
}
