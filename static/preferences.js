// Small choices, such as the language. Where storage is blocked they last until the page closes.

/** @param {string} name */
export function readPreference(name) {
  try {
    return localStorage.getItem(`life-lab:${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function savePreference(name, value) {
  try {
    localStorage.setItem(`life-lab:${name}`, value);
  } catch {
    // The choice is still in force.
  }
}
