// The one box in which comments are written. It keeps its text until that is saved.
import {byId, fill, make, signed} from "./dom.js";
import {announce, onShown, state} from "./state.js";

const MOST_OFFERED = 6;

const form = byId("composer");
const words = byId("words");
const item = byId("item");
const earlier = byId("earlier");
let save = null; // takes {entry, text}
let offered = [];
let chosen = -1;
let refused = {}; // the item of a comment that was not saved, and for whom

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

// `put` places the box. `start` is the comment that is being edited, if any. A text that was left
// unsaved is selected, so that typing replaces it.
export function openComposer(put, {onSave, start, label}) {
  save = onSave;
  fill(item, new Option("No item", ""),
    state.view.items.map(({id, title, points}) => new Option(`${title} (${signed(points)})`, id)));
  item.hidden = state.view.items.length === 0;
  take(start || {text: words.value, item: refused.handle === state.view.handle && refused.item});
  refused = {};
  labelComposer(label || "Save");
  offer(start ? words.value : "");
  put(form);
  form.hidden = false;
  words.focus();
  words.select();
  form.scrollIntoView({block: "nearest"});
}

export function labelComposer(label) {
  byId("save").textContent = label;
}

// It is moved out of the way, since what holds it may be drawn anew.
export function closeComposer() {
  form.hidden = true;
  document.body.append(form);
}

function leave() {
  closeComposer();
  byId("dialog").close();
  announce("left");
}

// The box closes at once, so that the next key is a command. If saving fails, it has the text still.
form.onsubmit = event => {
  event.preventDefault();
  const comment = {entry: item.value || null, text: words.value};
  const saveThis = save;
  leave();
  if (comment.entry !== null || comment.text.trim() !== "") {
    refused = {handle: state.view.handle, item: comment.entry};
    onShown(async () => {
      await saveThis(comment);
      refused = {};
      remember(comment.text.trim(), comment.entry);
      words.value = "";
    });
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
    leave();
  } else {
    return;
  }
  event.preventDefault();
};

words.oninput = () => offer(words.value);
byId("cancel").onclick = leave;
