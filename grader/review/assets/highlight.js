// Colours C. It only has to look right, and the text is kept whatever it holds.
import {make} from "./dom.js";

const KEYWORDS = "auto bool break case char const continue default do double else enum extern false " +
  "float for goto if inline int long NULL register restrict return short signed size_t sizeof " +
  "static struct switch true typedef union unsigned void volatile while";

const KINDS = Object.entries({
  remark: /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
  string: /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/,
  keyword: new RegExp(`#[ \\t]*[a-z]+|\\b(?:${KEYWORDS.replace(/ /g, "|")})\\b`),
  number: /\b\d[\w.]*/,
});
const TOKEN = new RegExp(KINDS.map(([, pattern]) => `(${pattern.source})`).join("|"), "g");

// A <code> element for each line. `hide` is applied to comments and strings.
export function highlight(text, hide) {
  const source = text.replace(/\n$/, "");
  const lines = [make("code")];
  const put = (piece, kind) => piece.split("\n").forEach((part, index) => {
    if (index > 0) {
      lines.push(make("code"));
    }
    lines[lines.length - 1].append(kind && part ? make(`span.${kind}`, part) : part);
  });
  let end = 0;
  for (const match of source.matchAll(TOKEN)) {
    const [kind] = KINDS[match.slice(1).findIndex(group => group !== undefined)];
    put(source.slice(end, match.index));
    put(kind === "remark" || kind === "string" ? hide(match[0]) : match[0], kind);
    end = match.index + match[0].length;
  }
  put(source.slice(end));
  return lines;
}
