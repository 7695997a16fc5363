// Matching typed words, whatever their case, accents and grammatical form.

// Of a Russian noun or adjective, as `plain` leaves it: "й" is "и", and "ё" is "е".
const ENDING = "[ьие]?(?:[аеиоуыюя]{1,2}|[аяоеыи][мхв]|[аяыи]ми|[ое]го|[ое]му)?";
const STEM = new RegExp(`^([а-я]{2,}?)${ENDING}$`);
/** The vowel that comes and goes, as in "лодка" and "лодок". */
const FLEETING = /(?<=[^аеиоуыюя])[ое]?([кцр])$/;
/** A regular expression's size is limited, and a whole pattern may be pasted by mistake. */
const MOST_LETTERS = 300;

/**
 * Without case, accents and separators, so that "kok's" finds "Koks_Galaxy" and "е" finds "ё".
 * @param {string} text
 */
export function plain(text) {
  return text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[\s_\-«»"“”]+/g, " ")
    .trim();
}

/**
 * Finds these whole words in plain text, each in any case and number.
 * @param {string} phrase made by `plain`
 */
export function inAnyForm(phrase) {
  const words = phrase.slice(0, MOST_LETTERS).split(" ").map(formsOf).join(" ");
  return new RegExp(`(?<![a-zа-я\\d])${words}(?![a-zа-я\\d])`);
}

/** @param {string} word */
function formsOf(word) {
  if (/^[a-z]{4,}$/.test(word)) return `${word.replace(/(?<!s)s$/, "")}s?`;
  const stem = STEM.exec(word)?.[1];
  if (!stem) return word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // The word may only seem to have an ending, as "Ахим" does.
  return `(?:${word}|${stem.replace(FLEETING, "[ое]?$1")})${ENDING}`;
}
