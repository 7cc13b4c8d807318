// Blanks out the names of the students on the screen, wherever they have written them.
import {state} from "./state.js";

const literally = text => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

function patternOf(words) {
  const choices = words.filter(word => word && word.length > 1).sort((a, b) => b.length - a.length);
  return choices.length > 0 &&
    new RegExp(`(?<![\\p{L}\\p{N}])(?:${choices.map(literally).join("|")})(?![\\p{L}\\p{N}])`, "gu");
}

// Gives a function from text to text. Ids are often plain numbers, so they are left alone in text
// that holds values. A name such as Max is not hidden in lower case, where it is a word.
export function nameHider({keepsIds}) {
  const words = state.view.people.flatMap(person => {
    const parts = `${person.name || ""} ${person.listed_name || ""}`.split(/[\s,]+/);
    const ids = keepsIds ? [] : [person.id, person.email, (person.email || "").split("@")[0]];
    return [...parts, ...ids].flatMap(word => (word ? [word, word.toUpperCase()] : []));
  });
  const pattern = state.hidesNames && patternOf(words);
  return text => (pattern && text ? text.replace(pattern, "▒▒▒") : text);
}

// A remark on a group can name any of its members.
export function withoutIds(text) {
  const ids = new Set(state.hidesNames ? state.overview.students.map(({id}) => id) : []);
  return text.replace(/\S+/g, word => (ids.has(word) ? "▒▒▒" : word));
}

export function hideNamesIn(element) {
  const hide = nameHider({keepsIds: true});
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (state.hidesNames && texts.nextNode()) {
    texts.currentNode.data = hide(texts.currentNode.data);
  }
  return element;
}
