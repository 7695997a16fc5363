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
