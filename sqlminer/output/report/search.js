// What the text in the search box stands for.
// Unicode does not take these letters apart into a base and an accent.
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };
const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßæœøłđðþı]/g, (letter) => PLAIN_LETTERS[letter]).replace(/\s+/g, " ").trim();
const allItems = [...items.keys()];
const foldedNames = allItems.map((item) => fold(nameOf(item)));
const foldedCodes = allItems.map((item) => fold(codeOf(item)));

// The items whose whole name or code this is. Case and accents count only where they tell items apart.
function itemsCalled(text) {
  const folded = fold(text);
  const alike = folded ? allItems.filter((item) => foldedNames[item] === folded || foldedCodes[item] === folded) : [];
  const narrowed = [nameOf, codeOf].map((spelling) => alike.filter((item) => spelling(item) === text));
  return narrowed.find((found) => found.length) ?? alike;
}

// A word may be part of a longer one, unless it has a digit: 39 is not 3955.
function wordTerm(word) {
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])${word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\p{L}\\p{N}])`, "u");
  const isIn = (folded) => folded.includes(word) && (!/\d/.test(word) || whole.test(folded));
  const found = allItems.filter((item) => foldedCodes[item] === word || isIn(foldedNames[item]));
  const known = new Map();
  const matchesText = (text) => known.get(text) ?? known.set(text, isIn(fold(text))).get(text);
  return { items: new Set(found), matchesText };
}

const wordTerms = (text) => fold(text).split(" ").filter(Boolean).map(wordTerm);

function termsOf(text, otherwise) {
  const called = itemsCalled(text);
  return called.length ? [{ items: new Set(called), matchesText: () => false }] : otherwise(text);
}

// Gives a test for rows, the one item that the text stands for if there is one, and others that it may mean.
function search(text) {
  const terms = termsOf(text, () => text.split(/[,;+→]/).flatMap((part) => termsOf(part.trim(), wordTerms)));
  const meetingAll = (some) => (some.length ? allItems.filter((item) => some.every((term) => term.items.has(item))) : []);
  const meant = meetingAll(terms), item = meant.length === 1 ? meant[0] : null;
  const isMet = (term, value) =>
    Array.isArray(value) ? value.some((each) => term.items.has(each)) : typeof value === "string" && term.matchesText(value);
  return {
    matches: (row) => terms.every((term) => row.some((value) => isMet(term, value))),
    item,
    others: [...new Set([...meant, ...meetingAll(wordTerms(text))])].filter((other) => other !== item),
  };
}
