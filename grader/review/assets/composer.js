// The one box in which comments are written. A draft stays with its student and its line until it is saved.
import {byId, fill, make, signed} from "./dom.js";
import {announce, onShown, state} from "./state.js";

const MOST_OFFERED = 6;

const form = byId("composer");
const words = byId("words");
const item = byId("item");
const earlier = byId("earlier");
const drafts = new Map(); // by what they are for: {text, item, isPutAside, handle, again}
let opened = null; // the options of openComposer(), the student's handle, and the draft's key
let offered = [];
let chosen = -1;

function take(comment) {
  words.value = comment.text || "";
  item.value = state.view.items.some(({id}) => id === comment.item) ? comment.item : "";
}

function drawOffers() {
  fill(earlier, offered.map((comment, index) => {
    const given = state.view.items.find(({id}) => id === comment.item);
    const option = make("div.offer", make("span.name", comment.text),
      given !== undefined && make("span.tag", `${given.title} ${signed(given.points)}`),
      make("span.quiet", `${comment.count}×`));
    option.setAttribute("role", "option");
    option.setAttribute("aria-selected", index === chosen);
    option.onclick = () => takeOffer(index);
    return option;
  }));
}

// The most used come first, and of those the latest.
function offer(text) {
  const sought = text.toLowerCase().split(/\s+/);
  offered = state.overview.comments
    .filter(comment => comment.text !== text && sought.every(word => comment.text.toLowerCase().includes(word)))
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_OFFERED);
  chosen = -1;
  drawOffers();
}

function takeOffer(index) {
  take(offered[index]);
  offer(words.value);
  words.focus();
}

// It is offered at once, before the class has been asked for again.
function remember(text, given) {
  if (text !== "" && !state.overview.comments.some(comment => comment.text === text)) {
    state.overview.comments.unshift({text, item: given, count: 1});
  }
}

export const isComposing = () => !form.hidden;

const written = () => ({text: words.value, item: item.value || null});
const isBlank = draft => draft.item === null && draft.text.trim() === "";

// A comment that was begun, and neither saved nor put aside with Esc: this student's, or anyone's.
// Its `again` opens it.
export function unsavedDraft(handle) {
  const all = new Map(isComposing() ? [...drafts, [opened.key, {...opened, ...written()}]] : drafts);
  return [...all.values()].find(draft =>
    (handle === undefined || draft.handle === handle) && draft.again !== undefined && !draft.isPutAside && !isBlank(draft));
}

// `put` places the box. Of the options, `target` names what it is for, `onSave` takes {entry, text},
// `start` is the comment that is being edited, and `again` opens the box anew.
export function openComposer(put, options) {
  closeComposer();
  opened = {...options, handle: state.view.handle, key: `${state.view.handle} ${options.target}`};
  const draft = drafts.get(opened.key) || {isPutAside: true, text: ""};
  fill(item, new Option("No item", ""),
    state.view.items.map(({id, title, points}) => new Option(`${title} (${signed(points)})`, id)));
  item.hidden = state.view.items.length === 0;
  take(draft.isPutAside ? options.start || {text: draft.text} : draft);
  labelComposer(options.label || "Save");
  offer(options.start ? words.value : "");
  put(form);
  form.hidden = false;
  words.focus();
  words.setSelectionRange(draft.isPutAside ? 0 : words.value.length, words.value.length);
  form.scrollIntoView({block: "nearest"});
}

export function labelComposer(label) {
  byId("save").textContent = label;
}

// It is moved out of the way, since what holds it may be drawn anew.
export function closeComposer(isPutAside = false) {
  if (isComposing()) {
    drafts.set(opened.key, {...opened, ...written(), isPutAside: isPutAside || isBlank(written())});
  }
  form.hidden = true;
  document.body.append(form);
}

function leave(isPutAside) {
  closeComposer(isPutAside);
  byId("dialog").close();
  announce("left");
}

// The box closes at once, so that the next key is a command.
form.onsubmit = async event => {
  event.preventDefault();
  const {handle, key, onSave, again} = opened;
  const draft = written();
  leave(false);
  if (isBlank(draft)) {
    return;
  }
  await onShown(async () => {
    await onSave({entry: draft.item, text: draft.text});
    drafts.delete(key);
    remember(draft.text.trim(), draft.item);
  });
  if (again !== undefined && drafts.has(key) && state.view.handle === handle && !isComposing()) {
    again();
  }
};

form.onkeydown = event => {
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (event.isComposing) {
    return;
  }
  if (step !== undefined && event.target === words && offered.length > 0 && !words.value.includes("\n")) {
    chosen = Math.max(Math.min(chosen + step, offered.length - 1), -1);
    drawOffers();
  } else if (event.key === "Enter" && !event.shiftKey && event.target.tagName !== "BUTTON") {
    if (chosen >= 0) {
      takeOffer(chosen);
    } else {
      form.requestSubmit();
    }
  } else if (event.key === "Escape") {
    leave(true);
  } else {
    return;
  }
  event.preventDefault();
};

words.oninput = () => offer(words.value);
byId("cancel").onclick = () => leave(true);
