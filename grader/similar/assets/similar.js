// Lines up the two sides of a match. The page can be read without this.
"use strict";

const MARGIN = 60; // pixels left above a match

function lineUp(pair, number) {
  pair.dataset.chosen = number;
  for (const mark of pair.querySelectorAll("mark")) {
    mark.classList.toggle("chosen", mark.dataset.match === number);
  }
  for (const listing of pair.querySelectorAll(".listing")) {
    const first = listing.querySelector(".chosen");
    if (first) {
      listing.scrollTop += first.getBoundingClientRect().top - listing.getBoundingClientRect().top - MARGIN;
    }
  }
}

function nextMatch(pair) {
  const numbers = [...pair.querySelectorAll("mark")].map((mark) => mark.dataset.match);
  return numbers.find((number) => Number(number) > Number(pair.dataset.chosen || 0)) || numbers[0];
}

document.addEventListener("click", ({ target }) => {
  const pair = target.closest(".pair");
  if (pair && target.matches("mark, button")) {
    lineUp(pair, target.dataset.match || nextMatch(pair));
  }
});
