// Starts the page, and connects its parts to the keyboard and to the state.
import {drawCode, focusCursor} from "./code.js";
import {COMMANDS} from "./commands.js";
import {closeComposer, isComposing} from "./composer.js";
import {byId, fill, make, show} from "./dom.js";
import {drawMarks} from "./marks.js";
import {nameHider, withoutIds} from "./names.js";
import {chooseQueue, drawQueue, firstToReview, openFirstFound} from "./queue.js";
import {changes, inTurn, isBusy, labelOf, loadClass, onShown, openStudent, say, state} from "./state.js";

const POLL_MILLISECONDS = 5000;
const PAUSE_MILLISECONDS = 1000;

function drawPerson() {
  const {handle, id, people, progress, attention} = state.view;
  const partners = people.filter(person => person.id !== id);
  const names = partners.map(person => person.listed_name || person.name || person.id).join(", ");
  fill(byId("person"), make("h2", labelOf(handle)),
    !state.hidesNames && labelOf(handle) !== id && make("span.quiet", id),
    partners.length > 0 && make("span.quiet", `with ${state.hidesNames ? "their group" : names}`),
    progress === "done" && make("span.tag.full", "done"));
  show(byId("attention"), attention && nameHider({keepsIds: false})(withoutIds(attention)));
}

function drawTools() {
  const {title, is_exported: isExported, is_shard: isShard} = state.overview;
  document.title = `Review: ${title}`;
  byId("title").textContent = title;
  byId("names").setAttribute("aria-pressed", state.hidesNames);
  byId("export").textContent = isExported ? "Exported" : "Export changes";
  byId("export").hidden = isShard;
  byId("undo").hidden = state.undoable.length === 0;
}

function drawStudent() {
  drawPerson();
  drawCode();
  drawMarks();
}

const isField = element => element.matches("input, textarea, select");

// Text that is meant for a box must never be taken for commands. While the box is on its way, the text
// is kept for it. If no box opens, keys are dropped until the reviewer pauses.
let typedAhead = null;
let deafUntil = 0;

function deliverTyping() {
  const box = document.activeElement;
  const [text] = typedAhead.split("\n");
  typedAhead = null;
  deafUntil = isField(box) ? 0 : performance.now() + PAUSE_MILLISECONDS;
  if (text !== "" && box.matches("input, textarea")) {
    box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input"));
  }
}

function runKey(key) {
  const command = Object.values(COMMANDS).flat().find(({keys}) => keys.includes(key));
  if (command !== undefined && state.view !== null) {
    const turn = (command.marks ? onShown : inTurn)(() => command.run(key));
    if (command.types && typedAhead === null) {
      typedAhead = "";
      turn.then(deliverTyping);
    }
  }
  return command !== undefined;
}

function takeKey(event) {
  const {key, target} = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || byId("dialog").open) {
    return;
  }
  if (key === "Enter" && target === byId("search")) {
    inTurn(openFirstFound).then(focusCursor);
  } else if (key === "Escape" || (key === "Enter" && target === byId("queues"))) {
    deafUntil = 0;
    focusCursor();
  } else if (isField(target)) {
    return;
  } else if (typedAhead !== null) {
    typedAhead += key.length === 1 ? key : key === "Enter" ? "\n" : "";
  } else if (key.length === 1 && performance.now() < deafUntil) {
    deafUntil = performance.now() + PAUSE_MILLISECONDS;
  } else if ((event.repeat && /^[1-9dfxu]$/.test(key)) || !runKey(key)) {
    return;
  }
  event.preventDefault();
}

// After a click the keys must go on working, and Enter must not repeat the click. A double click on
// "Done" must not reach the next student.
function takeClick(event) {
  const pressed = event.target.closest("button");
  if (pressed !== null && event.detail > 0 && !pressed.closest("dialog, form") && !isComposing()) {
    focusCursor();
  }
  if (pressed !== null && pressed.dataset.key !== undefined && !(pressed === byId("done") && event.detail > 1)) {
    runKey(pressed.dataset.key);
  }
}

// The queue follows other reviewers. The student on the screen is left alone, so that nothing changes
// under a key as it is pressed, unless the tab was away or the class has been regraded.
async function catchUp(wasAway) {
  if (document.hidden || isBusy() || state.view === null) {
    return;
  }
  const isThere = await loadClass().then(() => true, () => false);
  if (isThere && !isComposing() && (wasAway || state.overview.edition !== state.view.edition)) {
    inTurn(() => openStudent(state.rows.has(state.view.handle) ? state.view.handle : firstToReview().handle));
  }
}

// A tab that is reloaded keeps its own place, and a new one takes the reviewer's last.
async function start() {
  await loadClass();
  const place = state.overview.place || {queue: "all"};
  const [queue, handle] = location.hash !== "" ? location.hash.slice(1).split("/") : [place.queue, place.student];
  Object.assign(state, {queue, hidesNames: place.hides_names === true});
  if (state.rows.size === 0) {
    throw new Error("Nobody in this folder has handed anything in.");
  }
  await openStudent(state.rows.has(handle) ? handle : firstToReview().handle);
  say(`Reviewing as ${state.overview.reviewer}. Each action is saved at once. Press ? for the keys.`);
}

changes.addEventListener("student", drawStudent);
changes.addEventListener("class", () => state.view !== null && [drawTools(), drawQueue()]);
changes.addEventListener("failure", () => state.view !== null && drawMarks());
changes.addEventListener("left", focusCursor);
document.addEventListener("keydown", takeKey);
document.addEventListener("click", takeClick);
byId("queues").onchange = ({target: {value}}) => inTurn(() => chooseQueue(value));
byId("search").oninput = drawQueue;
byId("close").onclick = () => byId("dialog").close();
byId("dialog").onclose = () => byId("dialog").querySelector("form") !== null && closeComposer();
addEventListener("focus", () => catchUp(true));
addEventListener("beforeunload", event => isBusy() && event.preventDefault());
setInterval(() => catchUp(false), POLL_MILLISECONDS);
inTurn(start);
