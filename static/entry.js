// The page's entry, and `window.life`: a public contract, which docs/browser-api.md describes.
// A classic script, because browsers refuse modules on a page opened as a file, and so that
// `window.life` exists before any other script runs.

/** @param {Promise<import("./app.js").App>} started */
function createApi(started) {
  const ready = started.then(() => {});
  ready.catch(showEarlyFailure);

  const status = async () => (await started).ask("board.summary");
  /** @type {Promise<unknown>} */
  let earlier = Promise.resolve();
  /**
   * Calls run in the order in which they were made, even if nobody awaits them.
   * @template T
   * @param {(app: import("./app.js").App) => Promise<T>} call
   */
  const inTurn = (call) => {
    const result = earlier.then(async () => call(await started));
    earlier = result.catch(() => {});
    return result;
  };
  return Object.freeze({
    ready,
    status,

    /** @param {string | Uint8Array} source */
    async load(source) {
      if (typeof source !== "string" && !(source instanceof Uint8Array)) {
        throw new TypeError("life.load takes a string or a Uint8Array");
      }
      return inTurn((app) => app.load(source, { asks: false }).then(status));
    },

    /** @param {number | bigint | string} generations */
    async advance(generations = 1) {
      // String(2 ** 70) is rounded to 17 digits, but BigInt is exact.
      const count = Number.isInteger(generations) ? BigInt(generations) : generations;
      return inTurn((app) => app.call("time.advance", { generations: String(count) }));
    },

    /** @param {string} format */
    async export(format = "rle") {
      return (await inTurn((app) => app.call("files.export", { format: String(format) }))).text;
    },

    async link() {
      return inTurn((app) => app.link());
    },
  });
}

/**
 * The app reports its own failures. If it or its catalogue never arrived, there is no language.
 * @param {unknown} error
 */
function showEarlyFailure(error) {
  const text = document.getElementById("loading-text");
  if (!text || text.textContent) return;
  text.textContent = `Life Lab: ${error}`;
  text.parentElement?.classList.add("failed");
}

/** Before the first paint, so that the other theme does not flash. */
function useChosenTheme() {
  try {
    document.documentElement.dataset.theme = localStorage.getItem("life-lab:theme") ?? "system";
  } catch {
    // Storage is blocked, so nothing was chosen.
  }
}

// Only a built page has a version. Any other goes on saying how to get one.
if (location.protocol !== "file:" && document.querySelector("meta[name=life-version]")) {
  useChosenTheme();
  document.documentElement.classList.add("served");
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const started = parsed.then(() => import("./main.js")).then(({ start }) => start());
  Object.assign(window, { life: createApi(started) });
}
