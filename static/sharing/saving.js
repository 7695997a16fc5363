// Getting text and files out of the page.

/** @type {Record<string, string>} */
export const EXTENSIONS = { rle: "rle", mc: "mc", cells: "cells", matrix: "json", csv: "csv" };

/**
 * @param {{format: string, text: string}} exported
 * @param {string} [name]
 */
export function download({ format, text }, name) {
  downloadFile(new Blob([text]), EXTENSIONS[format] ?? format, name);
}

/**
 * @param {Blob} file
 * @param {string} extension
 * @param {string} [name]
 */
export function downloadFile(file, extension, name) {
  const stem = name
    ?.replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 80);
  saveAs(file, `${stem || "pattern"}.${extension}`);
}

/**
 * A module must keep its exact name, which the downloads of patterns tidy up.
 * @param {Blob} content
 * @param {string} path
 */
export function saveAs(content, path) {
  const file = new Blob([content], { type: "application/octet-stream" });
  const link = { href: URL.createObjectURL(file), download: path.split("/").at(-1) };
  Object.assign(document.createElement("a"), link).click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Safari allows copying only during a click or a key press. So call this before any `await`, with
 * a promise of what is not ready yet. It rejects if that promise does.
 * @param {string | Promise<string | Blob>} content
 * @param {string} [type]
 * @returns {Promise<boolean>} whether the browser allowed it
 */
export async function copy(content, type = "text/plain") {
  const file = Promise.resolve(content).then((ready) => new Blob([ready], { type }));
  const write = async () => navigator.clipboard.write([new ClipboardItem({ [type]: file })]);
  const [writing] = await Promise.allSettled([write(), file]);
  await file;
  return writing.status === "fulfilled";
}
