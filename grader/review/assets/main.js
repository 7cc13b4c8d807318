// Starts the page, and connects its parts to the keyboard and to the state.
import {drawCode, focusCursor} from "./code.js";
import {closeComposer, isComposing, unsavedDraft} from "./composer.js";
import {byId, fill, make, show} from "./dom.js";
import {listen} from "./keys.js";
import {drawMarks} from "./marks.js";
import {nameHider, withoutIds} from "./names.js";
import {chooseQueue, drawQueue, firstToReview} from "./queue.js";
import {changes, inTurn, isBusy, labelOf, loadClass, openStudent, say, state, warn} from "./state.js";

const POLL_MILLISECONDS = 3000;

function drawPerson() {
  const {handle, id, partners, progress, attention} = state.view;
  const names = (partners || []).map(partner => partner.name || partner.id).join(", ");
  fill(byId("person"), make("h2", labelOf(handle)),
    !state.hidesNames && state.view.name !== undefined && make("span.quiet", id),
    !state.hidesNames && names !== "" && make("span.quiet", `with ${names}`),
    progress === "done" && make("span.tag.full", "done"));
  const isUneven = state.view.decisions.some(decision => decision.only_for !== null && decision.kind !== "done");
  const words = [attention, isUneven && "Some decisions count for only some members: give each to all, or delete it."];
  show(byId("attention"), nameHider({keepsIds: false})(withoutIds(words.filter(Boolean).join(" "))));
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

// The arrow keys go through the queues one by one, but a choice from the open list is the last.
let isPointing = false;

function takeQueue({target: {value}}) {
  if (isPointing) {
    focusCursor();
  }
  inTurn(() => chooseQueue(value));
}

// The queue follows other reviewers. The student on the screen is left alone, so that nothing changes
// under a key as it is pressed, unless the tab was away or the class has been regraded.
async function catchUp(wasAway) {
  if (document.hidden || isBusy()) {
    return;
  }
  if (state.view === null) {
    inTurn(start);
    return;
  }
  const isThere = await loadClass().then(() => true, () => false);
  if (isThere && byId("alert").dataset.status === "503") {
    warn(null);
  }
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
listen();
byId("queues").onpointerdown = byId("queues").onblur = ({type}) => { isPointing = type === "pointerdown"; };
byId("queues").onchange = takeQueue;
byId("search").oninput = drawQueue;
byId("close").onclick = () => byId("dialog").close();
// The event comes a moment later, when the dialog may have been opened again.
byId("dialog").onclose = ({target}) => !target.open && target.querySelector("form") !== null && closeComposer(true);
addEventListener("focus", () => catchUp(true));
addEventListener("beforeunload", event => (state.isSaving || unsavedDraft() !== undefined) && event.preventDefault());
setInterval(() => catchUp(false), POLL_MILLISECONDS);
inTurn(start);
