// Sorts and filters the table of students. Only a few hundred rows are in the document at a time,
// which keeps a class of any size quick.
"use strict";

const PAGE_ROWS = 200;
const [table, search, filter, count, more] = ["table", "search", "filter", "count", "more"].map(
  (id) => document.getElementById(id));
const frame = table.parentElement;
const headings = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

// Without case or accents, so that "jose" finds "José".
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const students = [...table.tBodies[0].rows].map((row) => ({
  row,
  tags: row.dataset.tags.split(" "),
  words: folded([...row.querySelectorAll("th, .text, [data-tags~=unmarked] .total")]
    .map((cell) => cell.textContent).join(" ")),
}));
let ordered = students;
let limit = PAGE_ROWS;

function show(most) {
  const words = folded(search.value).split(/\s+/);
  const matches = ordered.filter((student) =>
    (filter.value === "" || student.tags.includes(filter.value)) &&
    words.every((word) => student.words.includes(word)));
  const body = document.createElement("tbody");
  table.tBodies[0].replaceChildren();
  matches.slice(0, most).forEach((student) => body.append(student.row));
  table.tBodies[0].replaceWith(body);
  const [shown, found, all] = [body.rows, matches, students].map(
    (list) => list.length.toLocaleString("en"));
  count.value = (found === all ? `${all} in all` : `${found} of ${all} match`) +
    (shown === found ? "" : `; the first ${shown} are shown`);
  more.hidden = shown === found;
}

function restart() {
  limit = PAGE_ROWS;
  show(limit);
  frame.scrollTop = 0;
}

// Cells without a value come last in either direction.
function sortBy(heading, direction) {
  const sign = direction === "ascending" ? 1 : -1;
  const isNumber = heading.classList.contains("number");
  const keyed = students.map((student) => {
    const text = student.row.cells[heading.cellIndex].textContent;
    return { student, text, isBlank: text === "" || (isNumber && isNaN(text)) };
  });
  keyed.sort((a, b) => a.isBlank || b.isBlank ? a.isBlank - b.isBlank
    : sign * (isNumber ? a.text - b.text : collator.compare(a.text, b.text)));
  ordered = keyed.map((key) => key.student);
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.ariaSort = direction;
}

// The view is kept in the browser's history, so that it is the same on coming back to this page.
function remember() {
  const sorted = headings.find((heading) => heading.ariaSort);
  history.replaceState({
    column: sorted && sorted.textContent, direction: sorted && sorted.ariaSort, limit,
    search: search.value, filter: filter.value, top: frame.scrollTop, left: frame.scrollLeft,
  }, "");
}

function recall(view) {
  const heading = headings.find((other) => other.textContent === view.column);
  if (heading) {
    sortBy(heading, view.direction);
  }
  search.value = view.search;
  filter.value = view.filter;
  limit = view.limit;
  show(limit);
  frame.scrollTo(view.left, view.top);
}

for (const heading of headings) {
  const button = document.createElement("button");
  button.append(heading.firstChild.textContent);
  heading.prepend(button);
  heading.addEventListener("click", () => {
    sortBy(heading, heading.ariaSort === "ascending" ? "descending" : "ascending");
    restart();
  });
}
search.addEventListener("input", restart);
filter.addEventListener("change", restart);
more.addEventListener("click", () => {
  const firstNew = limit;
  limit += 4 * PAGE_ROWS;
  show(limit);
  table.tBodies[0].rows[firstNew].querySelector("a").focus();
});
for (const link of document.querySelectorAll("[data-filter]")) {
  link.addEventListener("click", () => {
    search.value = "";
    filter.value = link.dataset.filter;
    restart();
  });
}
addEventListener("beforeprint", () => show(Infinity));
addEventListener("afterprint", () => show(limit));
for (const event of ["click", "change", "hashchange"]) {
  addEventListener(event, remember);
}

restart();
table.classList.remove("folded");
if (history.state) {
  recall(history.state);
}
