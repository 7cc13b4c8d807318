// The cards that stand under a line: what grading found, who shares it, and the staff's comments.
import {button, make, signed} from "./dom.js";
import {markEveryone} from "./mistake.js";
import {hideNamesIn} from "./names.js";
import {change, countOf, forBox, inTurn, onShown, state, undo} from "./state.js";

const TONES = {failure: "none", warning: "part", fix: "full"};

// The server has escaped the student's text in `html`, as on their own page.
export function findingCard(finding, isOpen) {
  const body = Object.assign(make("div.body"), {innerHTML: finding.html});
  const card = make(`details.finding.${TONES[finding.kind]}`,
    make("summary", make("b", finding.title), finding.summary !== null && make("span.gist", finding.summary)),
    body);
  card.open = isOpen || finding.kind === "fix";
  return hideNamesIn(card);
}

export function mistakeCard(mistake) {
  return make("div.shared", make("span.name", make("b", countOf(mistake.count)), ` ${mistake.claim}`),
    button("button", () => forBox(inTurn(() => markEveryone(mistake.key))),
      `Mark all ${mistake.count} `, make("kbd", "a")));
}

function itemTag(id) {
  const item = state.view.items.find(other => other.id === id);
  return item === undefined ? make("span.tag.part", `${id}: not in the rubric, so it does not count`)
    : make(`span.tag.${item.points < 0 ? "none" : "full"}`, `${item.title} ${signed(item.points)}`);
}

export const removeComment = comment => change({remove: [comment.id]});

// A double click on "Delete" must not take the next card too.
export function commentCard(comment, edit) {
  const {action} = comment;
  const time = new Date(action.time).toLocaleString([], {dateStyle: "medium", timeStyle: "short"});
  return make("div.note",
    make("div.row", make("b", action.reviewer), make("span.quiet", time),
      comment.entry !== null && itemTag(comment.entry),
      comment.is_old && make("span.tag.part", "on an earlier version"),
      comment.only_for !== null && make("span.tag.part", `only for ${state.hidesNames ? "a member" : comment.only_for}`),
      make("span.gap"),
      action.count > 1 && button("button.plain", () => inTurn(() => undo(action)), `Undo for all ${action.count}`),
      button("button.plain", () => forBox(onShown(() => edit(comment))), comment.only_for === null ? "Edit" : "Give to all"),
      button("button.plain", event => event.detail <= 1 && onShown(() => removeComment(comment)), "Delete")),
    comment.file !== null && comment.line === 0 &&
      hideNamesIn(make("p.quiet", "Its line has gone: ", make("code", comment.code.trim()))),
    comment.text !== null && make("p.prose", comment.text));
}
