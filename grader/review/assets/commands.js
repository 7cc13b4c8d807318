// Everything that a key does. A button with `data-key` does the same as that key.
import * as code from "./code.js";
import {unsavedDraft} from "./composer.js";
import {button, byId, make, openDialog} from "./dom.js";
import {focusCriterion, giveFullMarks, toggleItem, unmarkedCriteria} from "./marks.js";
import {moveBy, moveToNextLeft} from "./queue.js";
import {announce, ask, change, inTurn, keepPlace, loadClass, say, state, undo, whomOf} from "./state.js";

async function finish() {
  const draft = unsavedDraft(state.view.handle);
  if (draft !== undefined) {
    draft.again();
    throw new Error("A comment for this student is not saved. Save or cancel it first.");
  }
  if (unmarkedCriteria().length > 0) {
    focusCriterion();
    throw new Error(`Mark ${unmarkedCriteria()[0].title} first, or press Esc and → to come back later.`);
  }
  if (state.view.progress !== "done") {
    await change({add: [{kind: "done"}]});
  }
  await moveToNextLeft();
}

function undoLast() {
  return state.undoable.length === 0 ? say("This tab has nothing to undo; History has earlier actions.")
    : undo(state.undoable[state.undoable.length - 1]);
}

function toggleNames() {
  state.hidesNames = !state.hidesNames;
  say(state.hidesNames ? "Names are hidden." : "Names are shown.");
  announce("student", "class");
  keepPlace();
}

async function showHistory() {
  await loadClass();
  const rows = state.overview.actions.map(action => make("div.row.action",
    make("span.quiet", new Date(action.time).toLocaleString([], {dateStyle: "short", timeStyle: "short"})),
    make("b", action.reviewer), make("span.name", `${whomOf(action)}: ${action.words}`),
    button("button", () => {
      byId("dialog").close();
      inTurn(() => undo(action));
    }, "Undo")));
  openDialog("The latest actions", rows.length > 0 ? rows : make("p", "There are none yet."));
}

async function exportReports() {
  if (state.overview.is_shard) {
    throw new Error("This folder is a shard. Its decisions are saved, and 'cgrade report' merges them.");
  }
  say("Writing the reports…");
  const {said} = await ask("export", {});
  await loadClass();
  say("The reports are written.");
  openDialog("The reports are written", make("pre.prose",
    state.hidesNames ? `${said.split("\n")[0]}\n\nShow the names and export again to read the rest.` : said));
}

function showKeys() {
  openDialog("Keys", make("div.keys", Object.entries(COMMANDS).map(([title, commands]) =>
    make("section", make("h3", title), commands.map(({keys, label, words}) =>
      make("p", make("kbd", label || keys[0]), ` ${words}`))))));
}

// After a command that `types`, the reviewer types text. One that `marks` changes the student shown.
export const COMMANDS = {
  Students: [
    {keys: ["d"], words: "Done; go to the next who is left", marks: true, run: finish},
    {keys: ["ArrowRight", "]"], label: "→", words: "Next student", run: () => moveBy(1)},
    {keys: ["ArrowLeft", "["], label: "←", words: "Previous student", run: () => moveBy(-1)},
    {keys: ["q"], words: "Choose the queue", types: true, run: () => byId("queues").focus()},
    {keys: ["/"], words: "Find a student", types: true, run: () => byId("search").focus()},
    {keys: ["h"], words: "Hide or show names", run: toggleNames},
  ],
  Code: [
    {keys: ["j", "ArrowDown"], label: "j ↓", words: "Next line", run: () => code.moveCursor(1)},
    {keys: ["k", "ArrowUp"], label: "k ↑", words: "Previous line", run: () => code.moveCursor(-1)},
    {keys: ["J", "PageDown"], words: "Twenty lines down", run: () => code.moveCursor(20)},
    {keys: ["K", "PageUp"], words: "Twenty lines up", run: () => code.moveCursor(-20)},
    {keys: ["n"], words: "Next failure or comment", run: () => code.moveToCard(1)},
    {keys: ["p"], words: "Previous failure or comment", run: () => code.moveToCard(-1)},
    {keys: ["o"], words: "Open or fold the line's failures", run: code.toggleDetails},
  ],
  Marking: [
    {keys: [..."123456789"], label: "1–9", words: "Give or take off an item", marks: true,
      run: key => toggleItem(key - 1)},
    {keys: ["m"], words: "Type the criteria's marks", types: true, run: focusCriterion},
    {keys: ["f"], words: "Full marks for unmarked criteria", marks: true, run: giveFullMarks},
    {keys: ["c"], words: "Comment on the line", types: true, run: code.commentOnLine},
    {keys: ["w"], words: "Comment on the whole", types: true, run: code.commentOnWhole},
    {keys: ["a"], words: "Mark all who share the mistake", types: true, run: code.markMistake},
    {keys: ["e"], words: "Edit the line's comment", types: true, run: code.editComment},
    {keys: ["x"], words: "Delete the line's comment", marks: true, run: code.deleteComment},
  ],
  Class: [
    {keys: ["u"], words: "Undo this tab's last action", run: undoLast},
    {keys: ["y"], words: "History, where any action can be undone", run: showHistory},
    {keys: ["E"], words: "Export: write the reports again", run: exportReports},
    {keys: ["?"], words: "This list", run: showKeys},
    {keys: [], label: "Esc", words: "Back to the code"},
  ],
};
