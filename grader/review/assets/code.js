// The student's files, with a cursor on one line. What has no line stands above the first file.
import {closeComposer, openComposer} from "./composer.js";
import {button, byId, fill, make} from "./dom.js";
import {highlight} from "./highlight.js";
import {markEveryone} from "./mistake.js";
import {nameHider} from "./names.js";
import {change, forBox, onShown, say, state} from "./state.js";
import {commentCard, findingCard, mistakeCard, removeComment} from "./threads.js";

const BLOCK_LINES = 25; // the browser lays out only the blocks that are near the screen

let rows = []; // of {file, line, element, thread}; the first is the whole, with a null file
let firstRows = new Map(); // by file, the index of its first line
let cursor = 0;
let drawn = {};

function indexOf({file, line}) {
  const index = firstRows.get(file) + line - 1;
  return line > 0 && rows[index] !== undefined && rows[index].file === file ? index : 0;
}

const atCursor = things => things.filter(thing => indexOf(thing) === cursor);
const comments = () => state.view.decisions.filter(({kind}) => kind === "comment");

export function focusCursor() {
  rows[cursor].element.focus({preventScroll: true});
}

function setCursor(index) {
  rows[cursor].element.classList.remove("cursor");
  cursor = Math.max(Math.min(index, rows.length - 1), 0);
  rows[cursor].element.classList.add("cursor");
}

function goTo(index, block) {
  setCursor(index);
  focusCursor();
  rows[cursor].element.scrollIntoView({block});
}

export const moveCursor = step => goTo(cursor + step, "nearest");
export const goToPlace = place => goTo(indexOf(place), "start");

export function moveToCard(step) {
  const marked = rows.flatMap((row, index) => (row.thread && row.thread.childElementCount > 0 ? [index] : []));
  const ordered = step > 0 ? marked : marked.reverse();
  if (ordered.length > 0) {
    goTo([...ordered.filter(index => (index - cursor) * step > 0), ...ordered][0], "start");
  }
}

function threadAt(index) {
  const row = rows[index];
  if (row.thread === undefined) {
    row.thread = make("div.thread");
    row.element.after(row.thread);
  }
  return row.thread;
}

// Comments stand next to their line, above the longer cards.
function putInThread(index, element) {
  threadAt(index).insertBefore(element, threadAt(index).querySelector(":scope > :not(.note)"));
}

function compose(index, old) {
  const {file, line} = rows[index];
  setCursor(index);
  openComposer(form => putInThread(index, form), {
    target: old ? old.id : `${file}:${line}`,
    again: () => compose(indexOf({file, line}), old),
    start: old && {text: old.text, item: old.entry},
    onSave: comment => change({add: [{kind: "comment", file, line, ...comment}], remove: old ? [old.id] : []}),
  });
}

export const commentOnLine = () => compose(cursor);
export const commentOnWhole = () => compose(0);
const edit = comment => compose(indexOf(comment), comment);

function withLastComment(act) {
  const last = atCursor(comments()).pop();
  return last === undefined ? say("This line has no comment.") : act(last);
}

export const editComment = () => withLastComment(edit);
export const deleteComment = () => withLastComment(removeComment);

export function toggleDetails() {
  const cards = [...threadAt(cursor).querySelectorAll("details")];
  const areOpen = cards.every(card => card.open);
  cards.forEach(card => { card.open = !areOpen; });
}

// The queue's own mistake comes first, unless the cursor is on another.
export function markMistake() {
  const {mistakes} = state.view;
  const near = atCursor(mistakes).length > 0 ? atCursor(mistakes) : mistakes;
  const mistake = near.find(({key}) => key === state.queue) || near[0];
  return mistake === undefined ? say("Nobody shares a mistake with this student.") : markEveryone(mistake.key);
}

function addRow(file, line, element) {
  const index = rows.length;
  rows.push({file, line, element});
  element.tabIndex = -1;
  element.onclick = event => {
    setCursor(index);
    if (event.target.closest(".gutter, button")) {
      forBox(onShown(() => compose(index)));
    }
  };
  return element;
}

function fileOf(source, hide) {
  firstRows.set(source.name, rows.length);
  const lines = highlight(source.text, hide).map((code, index) =>
    addRow(source.name, index + 1, make("div.line", make("span.gutter", String(index + 1)), code)));
  const section = make("section.file", make("h2", hide(source.name)));
  for (let start = 0; start < lines.length; start += BLOCK_LINES) {
    section.append(make("div.block", lines.slice(start, start + BLOCK_LINES)));
  }
  return section;
}

function drawFiles() {
  const {sources, findings, mistakes} = state.view;
  const hide = nameHider({keepsIds: false});
  rows = [];
  firstRows = new Map();
  cursor = 0;
  const whole = addRow(null, 0, make("div.whole", button("button.plain", null, "Comment on the whole ", make("kbd", "w"))));
  fill(byId("code"), whole, sources.map(source => fileOf(source, hide)));
  const addFinding = finding => {
    threadAt(indexOf(finding)).append(findingCard(finding, finding === findings[0] && finding.kind === "failure"));
    rows[indexOf(finding)].element.classList.add(finding.kind === "failure" ? "failing" : "found");
  };
  findings.filter(({kind}) => kind === "fix").forEach(addFinding);
  mistakes.forEach(mistake => threadAt(indexOf(mistake)).append(mistakeCard(mistake)));
  findings.filter(({kind}) => kind !== "fix").forEach(addFinding);
}

// The queue's mistake; else the first failure; else the top.
function startingRow() {
  const {findings, mistakes} = state.view;
  const start = mistakes.find(({key}) => key === state.queue) || findings.find(({kind}) => kind === "failure");
  return start === undefined ? 0 : indexOf(start);
}

// A card that has not changed is left in place, since a click on it may have begun.
function drawComments() {
  const old = new Map([...byId("code").querySelectorAll(".note")].map(card => [card.dataset.id, card]));
  comments().forEach(comment => {
    const card = commentCard(comment, edit);
    card.dataset.id = comment.id;
    if (card.isEqualNode(old.get(comment.id) || null)) {
      old.delete(comment.id);
    } else {
      putInThread(indexOf(comment), card);
    }
  });
  old.forEach(card => card.remove());
}

// After an action only the comments are drawn again, so that the page keeps still.
export function drawCode() {
  const {handle, sources, findings, mistakes} = state.view;
  const content = JSON.stringify([sources, findings, mistakes, state.hidesNames]);
  if (drawn.handle !== handle || drawn.content !== content) {
    const start = drawn.handle === handle ? cursor : null;
    const keepsFocus = document.activeElement === byId("queues");
    closeComposer();
    drawFiles();
    setCursor(start === null ? startingRow() : start);
    byId("code").scrollTop = 0;
    if (rows[cursor].element.getBoundingClientRect().top > innerHeight / 2) {
      rows[cursor].element.scrollIntoView({block: "start"});
    }
    drawn = {handle, content};
    if (!keepsFocus) {
      focusCursor();
    }
  }
  drawComments();
}
