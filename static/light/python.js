// Starts MicroPython on first light's modules, which life/site/light.py makes from the package.
import { findMatches } from "./regex.js";

const BYTES = "/bytes";
const HEAP_BYTES = 8 << 20;
const STACK_WORDS = 1 << 14;

/**
 * @param {{loadMicroPython(options: object): Promise<any>}} interpreter its script
 * @param {string | undefined} url of its wasm, if that is not beside the script
 * @param {Record<string, string>} modules
 */
export async function startSession({ loadMicroPython }, url, modules) {
  const python = await loadMicroPython({ url, heapsize: HEAP_BYTES, pystack: STACK_WORDS });
  for (const [path, source] of Object.entries(modules)) {
    python.FS.mkdirTree(`/lib/${path.replace(/[^/]*$/, "")}`);
    python.FS.writeFile(`/lib/${path}`, source);
  }
  const answer = python.pyimport("life.app.light.worker").start(findMatches);

  /**
   * @param {string} json a request
   * @param {Uint8Array} [bytes]
   * @returns {{json: string, bytes?: Uint8Array<ArrayBuffer>}} its reply
   */
  return (json, bytes) => {
    if (bytes) python.FS.writeFile(BYTES, bytes);
    const reply = answer(json, !!bytes);
    return {
      json: reply,
      bytes: JSON.parse(reply).hasBytes ? python.FS.readFile(BYTES) : undefined,
    };
  };
}
