// The controls and drawings of nb.Explore, within the panel of panel.js.

/**
 * @typedef {{name: string, value: string, hidden: boolean}} Control
 * @typedef {{controls: Control[], view: string, stale: boolean, ahead: boolean}} State
 */

/** @param {string | undefined} text */
const words = (text) => (text ?? "").split(" ");

/** @param {HTMLInputElement} input */
function valueOf(input) {
  if (input.type === "range") return words(input.dataset.stops)[input.valueAsNumber];
  // A switch's value is "true" or "false", whichever its setting is when the switch is ticked.
  return input.checked ? input.value : String(input.value === "false");
}

/**
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function showValue(input, value) {
  if (input.type !== "range") {
    input.checked = value === input.value;
    return;
  }
  input.valueAsNumber = words(input.dataset.stops).indexOf(value);
  const reading = words(input.dataset.readings)[input.valueAsNumber];
  input.setAttribute("aria-valuetext", reading);
  if (input.nextElementSibling) input.nextElementSibling.textContent = reading;
}

class Sliders extends HTMLElement {
  #view = "";

  constructor() {
    super();
    this.addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      const value = valueOf(target);
      showValue(target, value);
      this.dispatchEvent(new CustomEvent("action", { bubbles: true, detail: { do: "set", name: target.name, value } }));
    });
    this.closest("scriptmodel-panel")?.addEventListener("state", (event) => {
      const { controls, view, stale, ahead } = /** @type {CustomEvent<State>} */ (event).detail;
      // Until the cell has taken every action, the controls are ahead of its state.
      if (!ahead) this.#showControls(controls);
      this.#showFits(view, stale || ahead);
    });
  }

  /** @param {Control[]} controls */
  #showControls(controls) {
    for (const input of this.querySelectorAll("input")) {
      const control = controls.find(({ name }) => name === input.name);
      if (!control) continue;
      showValue(input, control.value);
      input.closest("label")?.style.setProperty("display", control.hidden ? "none" : "inline-block");
    }
  }

  /**
   * @param {string} view
   * @param {boolean} stale
   */
  #showFits(view, stale) {
    const fits = this.querySelector(".scriptmodel-fits");
    if (!(fits instanceof HTMLElement)) return;
    fits.setAttribute("aria-busy", String(stale));
    fits.style.opacity = stale ? "0.4" : "";
    if (view === this.#view) return;
    const before = fits.querySelector("details");
    if (before) fits.dataset.open = String(before.open);
    fits.innerHTML = this.#view = view;
    fits.querySelector("details")?.toggleAttribute("open", fits.dataset.open === "true");
  }
}

if (!customElements.get("scriptmodel-sliders")) customElements.define("scriptmodel-sliders", Sliders);
