// The browser's half of a panel. page.go has the other half, and the messages.
//
// The elements in a panel, such as those of sliders.js, send it "action" events, and get its "state" events.

/**
 * @typedef {{do: string, name?: string, value?: string}} Action
 * @typedef {{panel: string, taken: Record<string, number> | null, controls: object[] | null, view: string, stale: boolean,
 *   notice: string, announcement: string, memory: string, finishing: boolean, still: string}} State
 * @typedef {{baseUrl?: string, wsUrl?: string, token?: string, appendToken?: string | boolean}} PageConfig
 */

const STATE_TYPE = "application/vnd.scriptmodel.panel";
const RETRY_MS = 1000;
// A cell answers at once, however long its fit, so this many unanswered tries mean that it is gone.
const MOST_TRIES = 45;
const TRIES_BEFORE_NOTICE = 4;
// Well within the silence after which visits.go gives up a fleeting page.
const SPEAK_UP_MS = 5000;
const ENDED = "The cell has ended. Run it again to go on from here.";

// crypto.randomUUID is missing from a page that is served over plain http to another machine.
const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// With the lab's extension the panel comes back after a reload, so the cell should wait for it.
const isFleeting = () => !("scriptmodelRestoresPanels" in document.body.dataset);

/**
 * The address of a kernel's socket, built as JupyterLab builds its own.
 * @param {PageConfig} config
 * @param {string} kernel
 */
function socketAddress(config, kernel) {
  const base = (config.wsUrl || config.baseUrl || "/").replace(/\/?$/, "/");
  const url = new URL(`${base}api/kernels/${encodeURIComponent(kernel)}/channels`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  url.searchParams.set("session_id", randomId());
  if (config.token && (url.host !== location.host || String(config.appendToken) === "true")) {
    url.searchParams.set("token", config.token);
  }
  return url;
}

/** A Link is this page's line to one running cell. It outlives the elements that show it. */
class Link extends EventTarget {
  /** @type {State | undefined} */
  state;
  /** @type {Action[]} The actions that the cell has not yet taken. */
  pending = [];
  notice = "";
  ended = false;
  /** @type {Panel[]} The elements that show it, or were the last to. */
  panels = [];

  #page = randomId();
  #first = 0;
  #comm = "";
  #tries = 0;
  #unseen = 0;
  #toldAt = 0;
  #greeted = false;
  #pinged = false;
  /** @type {WebSocket | undefined} */
  #socket;
  #timer;
  #id;
  #kernel;
  #memoryKey;

  /** @param {DOMStringMap} panel */
  constructor({ id = "", kernel = "", memory = "" }) {
    super();
    this.#id = id;
    this.#kernel = kernel;
    this.#memoryKey = `scriptmodel-choices:${kernel}:${memory}`;
    const remembered = sessionStorage.getItem(this.#memoryKey);
    if (remembered) this.pending.push({ do: "recall", value: remembered });
    this.#timer = setInterval(() => {
      this.#closeIfRemoved();
      this.#retry();
    }, RETRY_MS);
    addEventListener("pagehide", () => isFleeting() && this.#tell({ leaving: true }));
    this.#retry();
  }

  /** @param {Action} action */
  act(action) {
    this.pending.push(action);
    this.#flush();
    this.dispatchEvent(new Event("change"));
  }

  // Other cells would wait for ever behind a panel that is gone. A moved cell's is back by the second look.
  #closeIfRemoved() {
    this.#unseen = this.panels.some((panel) => panel.isReachable()) ? 0 : this.#unseen + 1;
    if (this.#unseen === 2) this.act({ do: "close" });
  }

  #retry() {
    if (this.#pinged) this.#greeted = false; // the kernel may have been restarted
    this.#pinged = this.#greeted && this.pending.length === 0;
    if (this.#pinged) {
      this.#send("comm_msg", { comm_id: this.#comm, data: { address: "#heartbeat/ping", value: true } });
      if (isFleeting() && performance.now() - this.#toldAt > SPEAK_UP_MS) this.#flush();
      return;
    }
    // A machine that has lost its network may find it again.
    if (navigator.onLine && ++this.#tries > MOST_TRIES) {
      this.#end("The cell does not answer. Interrupt it if it still runs, and run it again to go on from here.");
      return;
    }
    if (this.#tries === TRIES_BEFORE_NOTICE) this.#notify("The cell has not answered yet. If the kernel was restarted, run it again to go on from here.");
    if (!this.#socket) this.#connect();
    else if (this.#tries > 1) this.#openComm();
  }

  #connect() {
    const config = document.getElementById("jupyter-config-data")?.textContent;
    if (!config) {
      this.#end("This panel needs JupyterLab or Jupyter Notebook 7. Interrupt the cell to go on.");
      return;
    }
    const socket = (this.#socket = new WebSocket(socketAddress(JSON.parse(config), this.#kernel)));
    socket.onopen = () => this.#openComm();
    socket.onmessage = ({ data }) => typeof data === "string" && this.#receive(JSON.parse(data));
    socket.onclose = () => {
      this.#socket = undefined;
      this.#greeted = false;
    };
  }

  #openComm() {
    this.#send("comm_open", { comm_id: randomId(), target_name: "gonb_comm", kernel_id: this.#kernel, data: {} });
  }

  #flush() {
    this.#tell({ first: this.#first, actions: this.pending });
  }

  /** @param {object} message */
  #tell(message) {
    this.#toldAt = performance.now();
    const value = JSON.stringify({ page: this.#page, fleeting: isFleeting(), hidden: document.hidden, ...message });
    this.#send("comm_msg", { comm_id: this.#comm, data: { address: this.#id, value } });
  }

  /**
   * @param {string} type
   * @param {object} content
   */
  #send(type, content) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    const date = new Date().toISOString();
    const header = { msg_id: randomId(), msg_type: type, session: this.#page, username: "", date, version: "5.3" };
    this.#socket.send(JSON.stringify({ channel: "shell", header, parent_header: {}, metadata: {}, content }));
  }

  /** @param {{content: {comm_id?: string, execution_state?: string, data?: Record<string, string>}}} message */
  #receive({ content }) {
    if (content.data?.address === "#comm_open_ack") {
      // GoNB listens only to the comm that was opened last, whoever opened it.
      this.#comm = content.comm_id ?? "";
      this.#flush();
    } else if (content.data?.address === "#heartbeat/pong") {
      this.#pinged = false;
    } else if (content.data?.[STATE_TYPE]) {
      this.#take(JSON.parse(content.data[STATE_TYPE]));
    } else if (["idle", "starting", "restarting", "dead"].includes(content.execution_state ?? "")) {
      this.#end(ENDED); // GoNB is never idle while a cell runs
    }
  }

  /** @param {State} state */
  #take(state) {
    if (state.panel !== this.#id) return this.#end(ENDED);
    if (state.still) {
      if (state.finishing) sessionStorage.removeItem(this.#memoryKey);
      this.state = state;
      return this.#end("");
    }
    const taken = state.taken?.[this.#page];
    if (taken === undefined) return;
    this.pending.splice(0, taken - this.#first);
    // A fit's drawings are no answer to an action that was lost.
    if (taken > this.#first || !this.#greeted) this.#tries = 0;
    this.#first = taken;
    this.#greeted = true;
    this.state = state;
    if (this.pending.length === 0 && state.memory) sessionStorage.setItem(this.#memoryKey, state.memory);
    this.#notify(state.notice);
  }

  /** @param {string} notice */
  #notify(notice) {
    this.notice = notice;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} notice */
  #end(notice) {
    this.ended = true;
    clearInterval(this.#timer);
    this.#socket?.close();
    this.#notify(notice);
  }
}

/** @type {Map<string, Link>} */
const links = new Map();

/** JupyterLab makes a Panel anew whenever it redraws the output, as when the cell is moved. */
class Panel extends HTMLElement {
  /** @type {Link | undefined} */
  #link;
  /** @type {HTMLElement | null} */
  #cell = null;
  /** @type {Element | null} */
  #notebook = null;
  #draw = () => this.#link && this.#show(this.#link);

  constructor() {
    super();
    this.addEventListener("submit", (event) => event.preventDefault());
    this.addEventListener("action", (event) => this.#link?.act(/** @type {CustomEvent<Action>} */ (event).detail));
    this.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button[type=button]");
      if (!(button instanceof HTMLButtonElement)) return;
      if (button.value === "finish") this.#releaseFocus(); // JupyterLab may replace the panel before it hears back
      this.#link?.act({ do: button.value });
    });
    // JupyterLab would take plain keys for commands on cells. It keeps those with a modifier, and Escape.
    this.addEventListener("keydown", (event) => {
      const modified = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
      if (!modified && event.key !== "Escape") event.stopPropagation();
    });
  }

  connectedCallback() {
    const id = this.dataset.id ?? "";
    this.#cell = this.closest(".jp-Cell");
    this.#notebook = this.closest(".jp-Notebook");
    this.#link = links.get(id) ?? new Link(this.dataset);
    links.set(id, this.#link);
    this.#link.panels = [this, ...this.#link.panels.filter((panel) => panel !== this && panel.isConnected)];
    this.#link.addEventListener("change", this.#draw);
    if (this.#link.state || this.#link.ended) queueMicrotask(this.#draw); // once the elements within have come alive too
  }

  disconnectedCallback() {
    this.#link?.removeEventListener("change", this.#draw);
  }

  /** A user can get back to a folded output, and with the lab's extension to a closed notebook. */
  isReachable() {
    if (this.isConnected) return true;
    if (!this.closest(".jp-OutputArea")) return false; // the cell was cleared, or run again
    return this.#notebook?.isConnected ? Boolean(this.#cell?.isConnected) : !isFleeting();
  }

  // A control that is disabled or removed would drop the focus, and the keyboard would lose its place.
  #releaseFocus() {
    if (this.contains(document.activeElement)) this.#cell?.focus({ preventScroll: true });
  }

  /** @param {Link} link */
  #show({ state, pending, notice, ended }) {
    const over = ended || Boolean(state?.finishing);
    if (over) this.#releaseFocus();
    if (state?.still) {
      this.innerHTML = state.still;
      return;
    }
    this.#setText("notice", notice);
    this.querySelector("fieldset")?.toggleAttribute("disabled", over);
    if (!state) return;
    this.#setText("announcement", state.announcement);
    this.dispatchEvent(new CustomEvent("state", { detail: { ...state, ahead: pending.length > 0 } }));
  }

  /**
   * A screen reader repeats a live region whenever it is written.
   * @param {string} part
   * @param {string} text
   */
  #setText(part, text) {
    const region = this.querySelector(`.scriptmodel-${part}`);
    if (region && region.textContent !== text) region.textContent = text;
  }
}

if (!customElements.get("scriptmodel-panel")) customElements.define("scriptmodel-panel", Panel);
