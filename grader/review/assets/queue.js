// The queue: who is in it, what is left, and who comes next.
import {button, byId, counted, fill, make, refill, show} from "./dom.js";
import {announce, inTurn, keepPlace, labelOf, openStudent, state, warn} from "./state.js";

const MOST_ROWS = 100; // drawn at once, around the current student
const PROGRESS = {new: ["○", "not begun"], begun: ["◐", "begun"], done: ["✓", "done"],
  changed: ["!", "changed since the review"]};

const isLeft = row => row.progress !== "done";
const chosenMistake = () => state.overview.mistakes.find(mistake => mistake.key === state.queue);

// Hidden names are not in the alphabet's order, which would give them away.
const compare = (a, b) => (state.hidesNames ? a.number - b.number : a.rank - b.rank);

function queued() {
  const {students} = state.overview;
  const mistake = chosenMistake();
  const rows = mistake !== undefined ? mistake.students.map(index => students[index])
    : students.filter(row => state.queue !== "look" || row.needs_look);
  return rows.sort(compare);
}

// The queue's other students, from the one after the current student round to the one before.
function others() {
  const current = state.rows.get(state.view.handle);
  const rows = queued().filter(row => row !== current);
  const next = Math.max(rows.findIndex(row => current !== undefined && compare(row, current) > 0), 0);
  return [...rows.slice(next), ...rows.slice(0, next)];
}

export async function moveBy(step) {
  const rows = others();
  if (rows.length > 0) {
    await openStudent(rows[step > 0 ? 0 : rows.length - 1].handle);
  }
}

export async function moveToNextLeft() {
  const next = others().find(isLeft);
  if (next === undefined) {
    // It counts as a refusal, since any keys that follow were meant for a next student.
    throw Object.assign(new Error("Nobody else is left in this queue."), {status: "end"});
  }
  await openStudent(next.handle);
}

export function firstToReview() {
  const rows = queued();
  return rows.find(isLeft) || rows[0] || state.overview.students[0];
}

export async function chooseQueue(queue) {
  state.queue = queue;
  if (!queued().includes(state.rows.get(state.view.handle))) {
    await openStudent(queued().length > 0 ? firstToReview().handle : state.view.handle);
  }
  announce("class");
  keepPlace();
}

function found() {
  const sought = byId("search").value.trim().toLowerCase();
  const words = row => (state.hidesNames ? labelOf(row.handle)
    : [row, ...row.partners || []].map(({id, name}) => `${id} ${name || ""}`).join("\n"));
  return sought === "" ? queued()
    : state.overview.students.filter(row => words(row).toLowerCase().includes(sought)).sort(compare);
}

export async function openFirstFound() {
  const [first] = found();
  if (first === undefined) {
    byId("search").focus();
    throw new Error(`Nobody who has handed in work matches “${byId("search").value}”.`);
  }
  byId("search").value = "";
  warn(null);
  await openStudent(first.handle);
}

// The options are replaced only if they differ, since that would close an open list.
function drawChoices() {
  const {students, mistakes} = state.overview;
  const choices = [
    ["all", `Everyone (${students.length})`],
    ["look", `Need a look (${students.filter(row => row.needs_look).length})`],
    ...mistakes.map(({key, count, step, claim}) => [key, `${count} × ${step}. ${claim}`.slice(0, 110)]),
  ];
  const select = byId("queues");
  if (String(choices) !== String([...select.options].map(option => [option.value, option.textContent]))) {
    fill(select, choices.map(([value, text]) => new Option(text, value)));
  }
  state.queue = choices.some(([value]) => value === state.queue) ? state.queue : "all";
  select.value = state.queue;
}

function rowOf(row) {
  const [sign, words] = PROGRESS[row.progress];
  const element = button(`button.student.${row.progress}`, () => inTurn(() => openStudent(row.handle)),
    Object.assign(make("span.sign", sign), {title: words}), make("span.name", labelOf(row.handle)),
    row.needs_look && make("span.tag.part", "look"));
  element.tabIndex = -1;
  element.dataset.handle = row.handle;
  element.setAttribute("aria-current", row.handle === state.view.handle);
  return element;
}

const withoutQuoted = text => (state.hidesNames ? text.replace(/student '.*?'/g, "such student") : text);

export function drawQueue() {
  drawChoices();
  const all = queued();
  const left = all.filter(isLeft).length;
  show(byId("claim"), chosenMistake() !== undefined ? chosenMistake().claim : null);
  show(byId("unused"), state.overview.unused && withoutQuoted(state.overview.unused));
  byId("left").textContent = all.length === 0 ? "Nobody is in this queue."
    : left === 0 ? `All ${all.length} done` : `${left} of ${all.length} left`;
  Object.assign(byId("progress"), {max: Math.max(all.length, 1), value: all.length - left});
  const rows = found();
  const at = rows.findIndex(row => row.handle === state.view.handle);
  const start = Math.max(Math.min(at - MOST_ROWS / 2, rows.length - MOST_ROWS), 0);
  const shown = rows.slice(start, start + MOST_ROWS);
  const more = (count, row) => count > 0 &&
    button("button.student.quiet", () => inTurn(() => openStudent(row.handle)), counted(count, "other"));
  const list = byId("students");
  refill(list, [more(start, rows[start - 1]), ...shown.map(rowOf),
    more(rows.length - start - shown.length, rows[start + shown.length])].filter(Boolean));
  if (at >= 0 && list.dataset.at !== `${state.view.handle} ${at}`) {
    list.querySelector("[aria-current=true]").scrollIntoView({block: "nearest"});
    list.dataset.at = `${state.view.handle} ${at}`;
  }
}
