// The language of text filters: words, "quoted phrases", OR, and -exclusions. The server has the
// same rules in `text_filter.py`.

const TOKEN = /([-–—](?=[^\s\d.$€£-]))?(?:["“”„]([^"“”]*)["“”]?|(\S+))/gu;
const LETTER = "[\\p{L}\\p{N}_]";

export function fold(text) {
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f]|(?<=\d),(?=\d{3})/g, "");
  return plain.toLowerCase().replaceAll("ß", "ss").replaceAll("’", "'");
}

function patternOf(phrase, word, isExcluded) {
  const parts = fold(phrase || word.replace(/\*+$/, "") || word)
    .trim()
    .split(/\s+/);
  const body = parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("\\s+");
  const start = phrase || isExcluded ? `(?<!${LETTER})` : "";
  return new RegExp(start + body + (phrase ? `(?!${LETTER})` : ""), "u");
}

// Says why a filter would be misread, or returns "".
export function problemOf(query = "") {
  const words = [...query.matchAll(TOKEN)].map((token) => token[3] ?? "");
  const hasBrackets = words.includes("OR") && words.some((word) => word.startsWith("("));
  return hasBrackets ? "A text filter takes no brackets: OR joins the words beside it." : "";
}

// Returns a test for folded text.
export function textFilter(query = "") {
  const groups = [];
  const tokens = [...query.replaceAll(" | ", " OR ").matchAll(TOKEN)];
  let [isAlternative, isExcluded] = [false, false];
  tokens.forEach(([, minus, phrase = "", word = ""], index) => {
    const operator = !minus && index < tokens.length - 1 && word;
    if (operator === "NOT") isExcluded = true;
    else if (["OR", "AND"].includes(operator) && groups.length) isAlternative = operator === "OR";
    else if (word || phrase.trim()) {
      isExcluded ||= Boolean(minus);
      if (!isAlternative) groups.push([]);
      groups.at(-1).push([patternOf(phrase, word, isExcluded), isExcluded]);
      [isAlternative, isExcluded] = [false, false];
    }
  });
  return (text) =>
    groups.every((group) => group.some(([pattern, without]) => pattern.test(text) !== without));
}
