// Getting text out of the page.

/** @type {Record<string, string>} */
export const EXTENSIONS = { rle: "rle", mc: "mc", cells: "cells", matrix: "json", csv: "csv" };

/**
 * @param {{format: string, text: string}} exported
 * @param {string} [name]
 */
export function download({ format, text }, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const stem = name
    ?.replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 80);
  link.download = `${stem || "pattern"}.${EXTENSIONS[format]}`;
  link.click();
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
