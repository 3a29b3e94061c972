// Makes Run All stop at an error or an interrupt.
//
// JupyterLab sends all cells at once, and leaves it to the kernel to drop those that follow a failed one. GoNB runs
// them all. So the cells wait here, and the kernel gets one at a time.

/** @import {Content, Future, Kernel, Message} from "./jupyterlab.js" */

/**
 * @typedef {object} Run One run of a cell.
 * @property {string} request The id of the message that asks for it.
 * @property {string} cell
 * @property {string} code
 * @property {Content} [panel] The output that holds its panel.
 * @property {boolean} [started] The kernel's next word of being idle is about this run.
 * @property {boolean} [failed]
 * @property {boolean} [replaced] The cell was run again, so nobody sees this run's outputs.
 * @property {Future} [future] A run from before a reload has none.
 */

/** A Queue emits "change" after any change to its runs. */
export class Queue extends EventTarget {
  /** @type {Run | undefined} */
  running;
  /** @type {Run[]} */
  waiting = [];

  #kernel;
  #interrupt;

  /**
   * @param {Kernel} kernel
   * @param {Run} [running] What the kernel was doing when this page was last open.
   */
  constructor(kernel, running) {
    super();
    this.#kernel = kernel;
    this.running = running;

    const request = kernel.requestExecute.bind(kernel);
    kernel.requestExecute = (...args) => this.#add(withoutSending(kernel, () => request(...args)));
    this.#interrupt = kernel.interrupt.bind(kernel);
    kernel.interrupt = () => {
      this.#cancelWaiting();
      return this.#interrupt();
    };
    kernel.anyMessage.connect((_, { msg }) => this.#receive(msg));
    kernel.statusChanged.connect((_, status) => {
      if (!["restarting", "autorestarting", "dead"].includes(status)) return;
      this.running = undefined;
      this.#cancelWaiting();
    });
    // The run's own messages may get lost. A new connection asks the kernel who it is, which ends with "idle" too.
    kernel.connectionStatusChanged.connect((_, status) => {
      if (this.running && status === "connecting") this.running.started = true;
    });
  }

  /** @param {Future} future */
  #add(future) {
    const { header, metadata, content } = future.msg;
    const run = { request: header.msg_id, cell: metadata.cellId ?? "", code: content.code ?? "", future };
    if (this.running?.cell === run.cell) this.running.replaced = true;
    this.waiting.push(run);
    this.#sendNext();
    return future;
  }

  /** @param {Message} message */
  #receive({ header, parent_header: parent, content }) {
    const run = this.running;
    if (!run) return;
    if (parent.msg_id === run.request) {
      run.started = true;
      run.failed ||= header.msg_type === "error" && run.future?.msg.content.stop_on_error !== false;
      if (content.data?.["text/html"]?.startsWith("<scriptmodel-panel")) {
        run.panel = content;
        if (run.replaced) this.#interrupt(); // no page will ever answer this panel
        this.#announce();
      }
    }
    if (run.started && content.execution_state === "idle") this.end(run);
  }

  /**
   * Takes a run for ended, if it is still the running one.
   * @param {Run} run
   */
  end(run) {
    if (run !== this.running) return;
    this.running = undefined;
    if (run.failed && !run.replaced) this.#cancelWaiting();
    else this.#sendNext();
  }

  #sendNext() {
    this.waiting = this.waiting.filter(({ future }) => !future?.isDisposed);
    if (!this.running) {
      const future = this.waiting[0]?.future;
      if (future) this.#kernel._sendMessage(future.msg);
      this.running = this.waiting.shift();
    }
    this.#announce();
  }

  #cancelWaiting() {
    for (const { future } of this.waiting.splice(0)) future?.dispose();
    this.#announce();
  }

  // JupyterLab clears a cell's outputs right after it asks for a run, so listeners must come later.
  #announce() {
    queueMicrotask(() => this.dispatchEvent(new Event("change")));
  }
}

/**
 * JupyterLab has no public way to make a request now and send it later.
 * @param {Kernel} kernel
 * @param {() => Future} request
 */
function withoutSending(kernel, request) {
  const send = kernel._sendMessage;
  kernel._sendMessage = () => {};
  try {
    return request();
  } finally {
    kernel._sendMessage = send;
  }
}
