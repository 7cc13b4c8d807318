// What the page knows, and its requests to the server. Nothing is shown as saved until the server
// has answered, and the page shows only what the server sent.
import {byId, counted, show} from "./dom.js";

export const state = {
  overview: null, // the class
  rows: new Map(), // its students, by handle
  view: null, // the student on the screen
  queue: "all", // or "look", or a mistake's key
  hidesNames: false,
  isSaving: false,
  undoable: JSON.parse(sessionStorage.getItem("undoable")) || [], // this tab's actions
};

// It dispatches "class" and "student" when those need drawing, "failure" after a refusal, "box" when
// one is on its way, and "left" when it is closed.
export const changes = new EventTarget();
export const announce = (...types) => types.forEach(type => changes.dispatchEvent(new Event(type)));

export async function ask(route, body) {
  const options = body === undefined ? {} : {method: "POST", body: JSON.stringify(body)};
  const response = await fetch(route, options).catch(() => {
    throw new Error("The server does not answer. Start 'cgrade review' again and open its new " +
      "address; all that was shown as saved is there.");
  });
  if (!response.ok) {
    throw Object.assign(new Error(await response.text()), {status: response.status});
  }
  return response.json();
}

export const say = text => { byId("status").textContent = text; };

export function warn(text, status) {
  show(byId("alert"), text);
  byId("alert").dataset.status = status;
}

let waiting = 0;
let failures = 0;
let last = Promise.resolve();

export const isBusy = () => waiting > 0;

// Runs the task after those before it, so that each acts on what the last one left. If one fails,
// those that were waiting are dropped: they were asked for in the belief that it had worked.
export function inTurn(task) {
  const failuresBefore = failures;
  document.body.setAttribute("aria-busy", ++waiting > 0);
  last = last
    .then(() => failures === failuresBefore && task())
    .catch(error => {
      failures++;
      warn(error.message, error.status);
      announce("failure");
    })
    .then(() => document.body.setAttribute("aria-busy", --waiting > 0));
  return last;
}

// The same for a task that changes the student on the screen. It must not reach the next one, who may
// be on the way.
export function onShown(task) {
  const {handle} = state.view;
  return inTurn(() => {
    if (state.view.handle !== handle) {
      throw new Error(`Not saved. That was for ${labelOf(handle)}, but the page had moved on.`);
    }
    return task();
  });
}

// For a turn that opens a box: what is typed meanwhile is held for it.
export const forBox = turn => changes.dispatchEvent(new CustomEvent("box", {detail: turn}));

export function labelOf(handle) {
  const row = state.rows.get(handle);
  if (row === undefined) {
    return "a student who has left";
  }
  const label = state.hidesNames ? `Student ${row.number}` : row.name || row.id;
  return row.partners === undefined ? label : `${label} + ${row.partners.length}`;
}

// A group's work counts as one.
export function countOf(count) {
  return counted(count, state.overview.students.some(row => row.partners !== undefined) ? "submission" : "student");
}

export function whomOf(action) {
  return action.count > 1 ? countOf(action.count) : labelOf(action.student);
}

const byWords = new Intl.Collator("en", {numeric: true}).compare;
const viewsSince = new Set(); // for each list that is on its way, the views that have overtaken it

function updateRow({handle, progress, needs_look}) {
  Object.assign(state.rows.get(handle) || {}, {progress, needs_look});
}

// Each row gets its `rank` by id, and the `number` that it has while names are hidden.
export async function loadClass() {
  const views = [];
  viewsSince.add(views);
  state.overview = await ask("class").finally(() => viewsSince.delete(views));
  const rows = [...state.overview.students];
  rows.sort((a, b) => byWords(a.id, b.id)).forEach((row, index) => { row.rank = index; });
  rows.sort((a, b) => (a.handle < b.handle ? -1 : 1)).forEach((row, index) => { row.number = index + 1; });
  state.rows = new Map(rows.map(row => [row.handle, row]));
  views.forEach(updateRow);
  announce("class");
}

function takeView(view) {
  state.view = view;
  updateRow(view);
  viewsSince.forEach(views => views.push(view));
  announce("student", "class");
}

export function keepPlace() {
  history.replaceState(null, "", `#${state.queue}/${state.view.handle}`);
  ask("place", {queue: state.queue, student: state.view.handle, hides_names: state.hidesNames})
    .catch(() => {}); // the next request that matters will say what is wrong
}

export async function openStudent(handle) {
  const isOther = state.view === null || state.view.handle !== handle;
  takeView(await ask(`student/${handle}`));
  if (isOther) {
    warn(null);
    keepPlace();
  }
}

let reloading = 0;

async function send(request) {
  say("Saving…");
  state.isSaving = true;
  try {
    const answer = await ask("change", {student: state.view.handle, revision: state.view.revision, ...request});
    warn(null);
    state.overview.is_exported = false;
    takeView(answer.view || state.view);
    return answer;
  } catch (error) {
    say("Not saved.");
    if (error.status === 409) {
      await openStudent(state.view.handle);
    }
    throw Object.assign(error, {message: `Not saved. ${error.message}`});
  } finally {
    state.isSaving = false;
    clearTimeout(reloading);
    reloading = setTimeout(() => loadClass().catch(() => {}), 300);
  }
}

function keepUndoable(actions) {
  state.undoable = actions.slice(-100);
  sessionStorage.setItem("undoable", JSON.stringify(state.undoable));
  announce("class");
}

// `request` is as review/change.h describes it, for the student on the screen.
export async function change(request) {
  const {action} = await send(request);
  keepUndoable([...state.undoable, action]);
  say(`Saved for ${whomOf(action)}: ${action.words}`);
}

export async function undo(action) {
  const forget = () => keepUndoable(state.undoable.filter(other => other.id !== action.id));
  const {edited} = await send({undo: action.id}).catch(error => {
    if (error.status === 404 || error.status === 409) {
      forget();
    }
    throw error;
  });
  forget();
  if (action.count === 1 && state.rows.has(action.student)) {
    await openStudent(action.student);
  }
  say(`Undone for ${whomOf(action)}: ${action.words}`);
  warn(edited.length > 0 && `It had been edited since for ${edited.map(labelOf).join(", ")}, and that edit stays.`);
}
