// The questions and edits of nb.Review, within the panel of panel.js.

/** @typedef {{view: string, stale: boolean, ahead: boolean}} State */

class Review extends HTMLElement {
  #view = "";

  constructor() {
    super();
    this.addEventListener("submit", ({ target, submitter }) => {
      if (!(target instanceof HTMLFormElement && submitter instanceof HTMLButtonElement)) return;
      const turn = target.closest("[data-turn]")?.getAttribute("data-turn");
      const detail = { do: submitter.value, turn, ...Object.fromEntries(new FormData(target)), ...submitter.dataset };
      this.dispatchEvent(new CustomEvent("action", { bubbles: true, detail }));
    });
    this.addEventListener("keydown", (event) => this.#press(event));
    this.closest("scriptmodel-panel")?.addEventListener("state", (event) => this.#show(/** @type {CustomEvent<State>} */ (event).detail));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (typing && event.key === "Escape") {
      event.stopPropagation(); // in JupyterLab's command mode, the next digit would make the cell a heading
      this.focus();
    }
    // A key that is held down would answer questions that nobody has read.
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = this.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
    if (!(control instanceof HTMLElement)) return;
    event.preventDefault();
    if (control instanceof HTMLButtonElement) control.click();
    else control.focus();
  }

  /** @param {State} state */
  #show({ view, stale, ahead }) {
    const sheet = this.querySelector(".scriptmodel-sheet");
    if (!(sheet instanceof HTMLElement)) return;
    sheet.setAttribute("aria-busy", String(stale || ahead));
    sheet.style.opacity = stale || ahead ? "0.6" : "";
    if (!view || view === this.#view) return;
    // The first question takes the keys from the notebook's commands, but not from someone who is typing.
    const focused = document.activeElement;
    const first = !this.#view && focused?.matches(".jp-Cell") && focused.closest(".jp-Notebook") === this.closest(".jp-Notebook");
    if (first || sheet.contains(focused)) this.focus({ preventScroll: !first });
    sheet.innerHTML = this.#view = view;

    const step = sheet.querySelector("mark");
    const writeUp = sheet.querySelector(".scriptmodel-write-up");
    if (step && writeUp) writeUp.scrollTop = step.offsetTop - Math.max(writeUp.clientHeight - step.offsetHeight, 0) / 2;
  }
}

if (!customElements.get("scriptmodel-review")) customElements.define("scriptmodel-review", Review);
