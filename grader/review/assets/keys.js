// Turns keys and clicks into commands. A reviewer can type faster than the server answers, and text
// that is meant for a box must never be taken for commands.
import {focusCursor} from "./code.js";
import {COMMANDS} from "./commands.js";
import {closeComposer, isComposing} from "./composer.js";
import {byId} from "./dom.js";
import {openFirstFound} from "./queue.js";
import {changes, inTurn, onShown, say, state} from "./state.js";

const GLANCE_MILLISECONDS = 400; // nobody has read a refusal sooner
const PAUSE_MILLISECONDS = 1000;

const isField = element => element.matches("input, textarea, select");

let held = null; // the keys that have come while a box is on its way
let deafUntil = 0; // after a refusal, keys are dropped until the reviewer pauses

function goDeaf() {
  deafUntil = performance.now() + GLANCE_MILLISECONDS;
}

// A made-up key has no effect of its own, so text is put in the box by hand. Keys that cannot be
// imitated, such as Tab, end the replay.
function replay(keys) {
  keys.forEach(({key, shiftKey}) => {
    const box = document.activeElement;
    if (!box.dispatchEvent(new KeyboardEvent("keydown", {key, shiftKey, bubbles: true, cancelable: true}))) {
      return;
    }
    if (box.matches("textarea, input:not([type=checkbox])") && (key.length === 1 || key === "Backspace")) {
      const isBackspace = key === "Backspace";
      const start = Math.max(box.selectionStart - (isBackspace && box.selectionStart === box.selectionEnd), 0);
      box.setRangeText(isBackspace ? "" : key, start, box.selectionEnd, "end");
      box.dispatchEvent(new Event("input"));
    } else if (key.length > 1) {
      goDeaf();
    }
  });
}

function awaitBox(turn) {
  if (held !== null) {
    return;
  }
  held = [];
  turn.then(() => {
    const keys = held;
    held = null;
    if (!isField(document.activeElement)) {
      goDeaf();
    }
    replay(keys);
  });
}

function runKey(key) {
  const command = Object.values(COMMANDS).flat().find(({keys}) => keys.includes(key));
  if (command !== undefined && state.view !== null) {
    const turn = (command.marks ? onShown : inTurn)(() => command.run(key));
    if (command.types) {
      awaitBox(turn);
    }
  }
  return command !== undefined;
}

const isPlain = event => !(event.ctrlKey || event.metaKey || event.altKey || /^(Shift|CapsLock|F\d+)$/.test(event.key));

// This sees each key before the boxes do.
function holdKey(event) {
  deafUntil = event.key === "Escape" ? 0 : deafUntil;
  if (!isPlain(event) || (held === null && performance.now() >= deafUntil)) {
    return;
  }
  if (held !== null) {
    held.push(event);
  } else {
    deafUntil = performance.now() + PAUSE_MILLISECONDS;
    say("The last keys were dropped. Pause, or press Esc, to go on.");
  }
  event.preventDefault();
  event.stopPropagation();
}

function takeKey(event) {
  const {key, target} = event;
  if (event.defaultPrevented || !isPlain(event) || byId("dialog").open) {
    return;
  }
  if (isComposing() && !isField(target) && key.length === 1 && !(key === " " && target.closest("form"))) {
    byId("words").focus(); // a click has taken the focus from a comment that is being written
    return;
  }
  if (key === "Enter" && target === byId("search")) {
    focusCursor();
    inTurn(openFirstFound);
  } else if (key === "Escape" || (key === "Enter" && target === byId("queues"))) {
    closeComposer(true);
    focusCursor();
  } else if (isField(target) || (event.repeat && /^[1-9dfxu]$/.test(key)) || !runKey(key)) {
    return;
  }
  event.preventDefault();
}

// After a click the keys must go on working, and Enter must not repeat the click. A double click on
// "Done" must not reach the next student.
function takeClick(event) {
  const pressed = event.target.closest("button");
  if (pressed !== null && event.detail > 0 && !pressed.closest("dialog, form")) {
    if (isComposing()) {
      byId("words").focus();
    } else {
      focusCursor();
    }
  }
  if (pressed !== null && pressed.dataset.key !== undefined && !(pressed === byId("done") && event.detail > 1)) {
    runKey(pressed.dataset.key);
  }
}

export function listen() {
  changes.addEventListener("failure", goDeaf);
  changes.addEventListener("box", ({detail}) => awaitBox(detail));
  document.addEventListener("keydown", holdKey, true);
  document.addEventListener("keydown", takeKey);
  document.addEventListener("click", takeClick);
}
