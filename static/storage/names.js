// All of one owner's Pages projects share an origin, so whatever is stored carries the site's path.
export const PREFIX = `life-lab:${new URL(".", document.baseURI).pathname}`;

/** How the file of Export all begins. */
export const BACKUP_MARK = "life-lab-backup";

export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}
