// Gives one item and comment to everyone who makes a mistake. It first lists them with their lines,
// since one symptom can have several causes.
import {labelComposer, openComposer} from "./composer.js";
import {make, openDialog} from "./dom.js";
import {ask, change, countOf, labelOf, state} from "./state.js";

function rowOf(student) {
  const box = Object.assign(make("input"), {type: "checkbox", checked: true, value: student.handle});
  box.setAttribute("form", "composer"); // so that Enter saves from here too
  const code = student.code === null ? "(on the whole)" : student.code.trim();
  return make("label.sharer", box, make("span.name", labelOf(student.handle)),
    make("span.quiet", student.line > 0 ? String(student.line) : ""),
    make("code", state.hidesNames ? code.replace(/\/[/*].*/, "") : code));
}

export async function markEveryone(key) {
  const mistake = await ask(`mistake/${key}`);
  const holder = make("div");
  const list = make("div.sharers", mistake.students.map(rowOf));
  const leftOut = () => [...list.querySelectorAll("input:not(:checked)")].map(box => box.value);
  const label = () => `Give to ${countOf(mistake.count - leftOut().length)}`;
  list.onchange = () => labelComposer(label());
  openDialog(`${mistake.step}: ${countOf(mistake.count)}`, make("p", mistake.claim), holder,
    make("p.quiet", "Each gets it at their own line. Untick anyone whom it does not fit."), list);
  openComposer(form => holder.append(form), {
    target: key,
    label: label(),
    onSave: comment => change({...comment, mistake: key, revision: mistake.revision, except: leftOut()}),
  });
}
