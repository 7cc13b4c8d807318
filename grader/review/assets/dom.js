// Strings become text nodes here, so students' text stays text.

export const byId = id => document.getElementById(id);

// `what` is a tag with its classes, as in "p.quiet". Children that are null or false are left out.
export function make(what, ...children) {
  const [tag, ...classes] = what.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(child => child !== null && child !== false));
}

// The same, but a child with a `data-handle` that is already there, unchanged, is left in place. That
// spares the browser laying out a long list again, and a click that has begun on it is not lost.
export function refill(element, children) {
  const old = new Map([...element.children].map(child => [child.dataset.handle, child]));
  const wanted = children.map(child => {
    const same = child.dataset.handle !== undefined && old.get(child.dataset.handle);
    return same && same.isEqualNode(child) ? same : child;
  });
  [...element.children].filter(child => !wanted.includes(child)).forEach(child => child.remove());
  wanted.forEach((child, index) => element.children[index] !== child && element.insertBefore(child, element.children[index]));
}

export function button(what, action, ...children) {
  return Object.assign(make(what, ...children), {type: "button", onclick: action});
}

// Shows the text in the element, or hides the element if there is none.
export function show(element, text) {
  element.textContent = text || "";
  element.hidden = !text;
}

export function openDialog(title, ...children) {
  byId("dialog-title").textContent = title;
  fill(byId("dialog-body"), ...children);
  if (!byId("dialog").open) {
    byId("dialog").showModal();
  }
}

export const signed = points => `${points > 0 ? "+" : points < 0 ? "−" : ""}${Math.abs(points)}`;
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
