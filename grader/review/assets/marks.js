// The panel with the running total, the rubric and the steps.
import {focusCursor, goToPlace} from "./code.js";
import {button, byId, fill, make, refill, signed} from "./dom.js";
import {nameHider} from "./names.js";
import {change, onShown, say, state} from "./state.js";

const EXAMPLE = `rubric:
  criteria:
    style:
      points: 2
      title: Style
  items:
    global:
      points: -1
      title: Uses a global`;

const decisionsOn = (kind, id) => state.view.decisions.filter(old => old.kind === kind && old.entry === id);
const givenToAll = item => decisionsOn("comment", item.id).filter(comment => comment.only_for === null);
const inputs = () => [...byId("criteria").querySelectorAll("input")];
const markOf = (criterion, points) => ({kind: "criterion", entry: criterion.id, points: String(points)});

export function unmarkedCriteria() {
  return state.view.needs_criteria ? state.view.criteria.filter(({mark}) => mark === null) : [];
}

// Past the last box, the focus goes back to the code.
function focusBox(index) {
  const input = inputs()[index];
  if (input === undefined) {
    focusCursor();
  } else {
    input.focus();
    input.select();
  }
}

export function focusCriterion() {
  if (state.view.criteria.length === 0) {
    say("The rubric has no criteria.");
  }
  focusBox(Math.max(state.view.criteria.findIndex(({mark}) => mark === null), 0));
}

export async function giveFullMarks() {
  const unmarked = unmarkedCriteria();
  if (unmarked.length === 0) {
    say("No criterion is unmarked.");
  } else {
    await change({add: unmarked.map(criterion => markOf(criterion, criterion.points))});
  }
}

// Taking an item off leaves the words of any comment that gave it.
export async function toggleItem(index) {
  const item = state.view.items[index];
  const given = item === undefined ? [] : givenToAll(item);
  const kept = given.filter(({text}) => text !== null)
    .map(({text, file, line}) => ({kind: "comment", text, file: line > 0 ? file : null, line}));
  if (given.length > 0) {
    await change({remove: given.map(({id}) => id), add: kept});
  } else if (item !== undefined) {
    await change({add: [{kind: "comment", entry: item.id}]});
  }
}

function saveMark(id, text) {
  const criterion = state.view.criteria.find(other => other.id === id);
  const remove = decisionsOn("criterion", id).map(mark => mark.id);
  if (text === "") {
    return remove.length > 0 && change({remove});
  }
  return Number(text) !== criterion.mark && change({add: [markOf(criterion, text)]});
}

// A correction must go in the box that was refused, though Enter has moved on.
function setMark(id, text) {
  onShown(async () => {
    try {
      await saveMark(id, text);
    } catch (error) {
      inputs().forEach(input => { input.value = input.defaultValue; });
      focusCursor();
      drawMarks();
      focusBox(state.view.criteria.findIndex(other => other.id === id));
      throw error;
    }
  });
}

// `defaultValue` is what the box last showed or sent, so only what the reviewer typed is saved.
function criterionInput(id, index) {
  const input = Object.assign(make("input"), {inputMode: "decimal", autocomplete: "off", placeholder: "–"});
  input.onchange = () => {
    if (input.value !== input.defaultValue) {
      input.defaultValue = input.value;
      setMark(id, input.value.trim().replace(",", "."));
    }
  };
  input.onkeydown = event => {
    if (event.key === "Escape") {
      input.value = input.defaultValue;
    } else if (event.key === "Enter") {
      event.preventDefault();
      input.onchange();
      focusBox(index + 1);
    }
  };
  return input;
}

function criterionRow({id, title, points}, index) {
  const input = criterionInput(id, index);
  const steps = Number.isInteger(points) && points > 2 && points <= 5 ? points : 2;
  const choices = Array.from({length: steps + 1}, (_, step) => String(Math.round(100 * points * step / steps) / 100));
  return make("div.criterion", make("label.row", make("span.name", title), input, make("span.quiet", `of ${points}`)),
    make("div.choices", choices.map(choice =>
      Object.assign(button("button", () => setMark(id, choice), choice), {tabIndex: -1}))),
    make("p.dispute"));
}

// The rows are kept while one student is marked, since the reviewer may be typing in the next.
function drawCriteria() {
  const {handle, criteria} = state.view;
  const panel = byId("criteria");
  const content = JSON.stringify([handle, criteria.map(({id, title, points}) => [id, title, points])]);
  if (panel.dataset.content !== content) {
    inputs().forEach(input => { input.onchange = null; }); // a box that is removed loses the focus
    panel.dataset.content = content;
    fill(panel, criteria.length > 0 && make("div.row", make("h2", "Criteria ", make("kbd", "m")),
      button("button.plain", () => onShown(giveFullMarks), "Full marks ", make("kbd", "f"))), criteria.map(criterionRow));
  }
  panel.querySelectorAll(".criterion").forEach((row, index) => {
    const {id, mark} = criteria[index];
    const input = row.querySelector("input");
    const marks = mark === null ? decisionsOn("criterion", id) : [];
    if (input !== document.activeElement || input.dataset.mark !== String(mark)) {
      input.dataset.mark = mark;
      input.value = input.defaultValue = mark === null ? "" : mark;
    }
    row.querySelectorAll("button")
      .forEach(choice => choice.setAttribute("aria-pressed", choice.textContent === String(mark)));
    row.querySelector(".dispute").textContent =
      marks.map(({points, action}) => `${action.reviewer} gave ${points}.`).join(" ");
  });
}

function drawItems() {
  const {items, criteria} = state.view;
  const focused = [...byId("items").querySelectorAll("button")].indexOf(document.activeElement);
  const rows = items.map((item, index) => {
    const row = button(`button.item.${item.points < 0 ? "none" : "full"}`, () => onShown(() => toggleItem(index)),
      make("kbd", index < 9 ? String(index + 1) : "·"), make("span.name", item.title), make("b", signed(item.points)));
    row.setAttribute("aria-pressed", givenToAll(item).length > 0);
    row.dataset.handle = `${index} ${item.id}`;
    return row;
  });
  const advice = make("div", make("h2", "Rubric"), make("p.quiet", "To give points by hand, add a rubric to policy.yaml:"),
    make("pre", EXAMPLE));
  refill(byId("items"), items.length > 0 ? [make("h2", "Items"), ...rows] : criteria.length > 0 ? [] : [advice]);
  if (rows[focused] !== undefined) {
    byId("items").querySelectorAll("button")[focused].focus();
  }
}

function drawTotal() {
  const {status, score, bonus, notes, is_set_by_hand: isSetByHand} = state.view;
  const hasMark = status === "graded" || status === "provisional";
  const hide = nameHider({keepsIds: false});
  const unmarked = unmarkedCriteria().map(({title}) => title).join(", ");
  const others = state.view.people.filter(person => hasMark && person.score !== undefined && person.score !== score)
    .map(person => `${state.hidesNames ? "Another member" : person.listed_name || person.id} has ${person.score}.`);
  const why = !hasMark ? "The rubric cannot give a mark here; an override in policy.yaml can."
    : isSetByHand ? "Set by an override in policy.yaml, so the rubric does not change it."
      : unmarked !== "" ? `Provisional. Not marked: ${unmarked}.` : "Final";
  fill(byId("total"), make("p.score", hasMark ? score : `No mark: ${status}`, " ", make("span.quiet", bonus)),
    make(`p.standing.${hasMark && unmarked === "" ? "full" : "part"}`, why),
    [...notes, ...others].map(note => make("p.quiet", hide(note))));
}

function drawLinks() {
  const {steps, findings, decisions, sources} = state.view;
  const comments = decisions.filter(({text}) => text !== null);
  fill(byId("remarks"), comments.length > 0 && make("h2", "Comments"), comments.map(comment =>
    button("button.link", () => goToPlace(comment), make("span.quiet", comment.line > 0 ? String(comment.line) : "–"),
      make("span.name", comment.text))));
  fill(byId("files"), sources.length > 1 && [make("h2", "Files"), ...sources.map(({name}) =>
    button("button.link", () => goToPlace({file: name, line: 1}), nameHider({keepsIds: false})(name)))]);
  fill(byId("steps"), steps.length > 0 && make("h2", "Tests"), steps.map(step => {
    const finding = findings.find(other => other.step === step.id);
    const parts = [make("span.sign", {full: "✓", part: "◐", none: "✗"}[step.standing]),
      make("span.name", `${step.title}${step.bonus ? " (bonus)" : ""}`), make("span.points", step.score)];
    return finding === undefined ? make(`div.link.${step.standing}`, parts)
      : button(`button.link.${step.standing}`, () => goToPlace(finding), parts);
  }));
}

export function drawMarks() {
  drawTotal();
  drawCriteria();
  drawItems();
  drawLinks();
}
