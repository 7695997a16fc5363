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
 * @param {string} text
 * @returns {Promise<boolean>} whether the browser allowed it
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
