// Adds search and sorting to the report, and opens whatever a link leads into. It only
// shows, hides and moves elements, so users' text never becomes markup.
"use strict";

/** At most so many matching write-ups are opened, as each takes time to lay out. */
const mostOpened = 20;

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
function all(selector, within = document) {
  return Array.from(within.querySelectorAll(selector));
}

const query = /** @type {HTMLInputElement} */ (all("#query")[0]);
const having = /** @type {HTMLSelectElement} */ (all("#having")[0]);
const variant = /** @type {HTMLSelectElement} */ (all("#variant")[0]);
const order = /** @type {HTMLSelectElement} */ (all("#sort")[0]);

/**
 * Ignores case, accents and spacing.
 * @param {string | null} text
 */
function plain(text) {
  return (text ?? "").normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replace(/\s+/g, " ").trim();
}

/** @type {WeakMap<Element, string>} */
const plainTexts = new WeakMap();

/**
 * Tells whether the user's text in an element has every word of the query.
 * @param {Element} element
 * @param {string[]} words
 */
function matches(element, words) {
  if (words.length === 0) return true;
  const text = plainTexts.get(element) ?? plain(element.querySelector("bdi")?.textContent ?? "");
  plainTexts.set(element, text);
  return words.every((word) => text.includes(word));
}

/**
 * Shows the events that match, by name or by wording, and counts them.
 * @param {string[]} words
 */
function filterEvents(words) {
  return all("#events article").filter((card) => {
    const named = matches(all("h3", card)[0], words);
    const shown = all("li", card).filter((item) => !(item.hidden = !named && !matches(item, words)));
    for (const more of all("details", card)) {
      more.toggleAttribute("open", !named);
      more.hidden = !shown.some((item) => more.contains(item));
    }
    return !(card.hidden = shown.length === 0);
  }).length;
}

/**
 * Shows the write-ups of the chosen variant with a step that matches and is of the chosen event, and counts them.
 * @param {string[]} words
 */
function filterWriteUps(words) {
  const active = words.length > 0 || having.value !== "";
  /** @param {Element} step */
  const sought = (step) => active && matches(step, words) && (having.value === "" || step.querySelector("a")?.hash === having.value);
  let found = 0;
  for (const writeUp of all(".write-up")) {
    const lacking = all("li", writeUp).filter((step) => step.classList.toggle("found", sought(step))).length === 0 && active;
    writeUp.hidden = lacking || (variant.value !== "" && writeUp.dataset.variant !== variant.value);
    writeUp.toggleAttribute("open", active && !writeUp.hidden && found < mostOpened);
    if (!writeUp.hidden) found++;
  }
  return found;
}

/** Sorts the write-ups by the chosen field and direction, such as "typicality -1". */
function sort() {
  const [field, direction] = order.value.split(" ");
  const keyed = all(".write-up").map((writeUp) => ({ writeUp, key: Number(direction) * Number(writeUp.dataset[field]) }));
  all("#list")[0].replaceChildren(...keyed.sort((a, b) => a.key - b.key).map(({ writeUp }) => writeUp));
  all("#list")[0].scrollTop = 0;
}

function filter() {
  const words = plain(query.value).split(" ").filter(Boolean);
  all("#events-found")[0].textContent = String(filterEvents(words));
  all("#write-ups-found")[0].textContent = String(filterWriteUps(words));
  all("#found")[0].hidden = words.length === 0 && having.value === "" && variant.value === "";
}

/**
 * Makes sure that a link's target can be seen, before the browser goes there.
 * @param {string} hash
 */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.closest("[hidden]")) {
    query.value = having.value = variant.value = "";
    filter();
  }
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
}

document.addEventListener("click", (click) => {
  const link = click.target instanceof Element ? click.target.closest("a") : null;
  if (link?.dataset.having || link?.dataset.variant) {
    [query.value, having.value, variant.value] = ["", link.dataset.having ?? "", link.dataset.variant ?? ""];
    filter();
  }
  reveal(link?.getAttribute("href") ?? "");
});
query.addEventListener("input", filter);
having.addEventListener("change", filter);
variant.addEventListener("change", filter);
order.addEventListener("change", sort);
document.documentElement.classList.add("scripted");
reveal(location.hash);
