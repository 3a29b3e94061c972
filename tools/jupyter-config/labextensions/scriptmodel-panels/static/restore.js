// Takes up the running and the waiting cells of a Go notebook after a reload.
//
// JupyterLab forgets which cell is running when a notebook is opened again. It shows the outputs that were last
// saved, without their scripts unless the whole notebook is trusted, and drops later ones. So this notes the queue in
// the browser's storage, puts a panel back, and passes the cell its further outputs. The panel then finds the running
// program by itself. The note holds the cells' code and no data.

import { Queue } from "./queue.js";

/**
 * @import {Cell, Content, Kernel, Lab, Notebook} from "./jupyterlab.js"
 * @import {Run} from "./queue.js"
 * @typedef {{tab: string, running: Run, waiting: Run[]}} Note
 */

const OUTPUT_TYPES = ["display_data", "update_display_data", "stream", "error"];
const WAITS = "This cell waits for the open panel. Press Finish there.";
const INCOMPLETE = "The notebook was closed or reloaded while this cell ran, so its output may be incomplete. Run it again to see it all.";
const NOT_RUN = "The notebook was closed or reloaded while this cell waited, so it did not run.";

/** @type {string} A reload keeps this name, and another tab has another. */
const tab = (sessionStorage.scriptmodelTab ??= String(Math.random()));

/** @param {Kernel} kernel */
const noteKey = (kernel) => `scriptmodel-queue:${kernel.id}`;

/**
 * @param {Kernel} kernel
 * @param {Queue} queue
 */
function takeNote(kernel, { running, waiting }) {
  if (!running) return localStorage.removeItem(noteKey(kernel));
  localStorage.setItem(noteKey(kernel), JSON.stringify({ tab, running, waiting }, (key, value) => (key === "future" ? undefined : value)));
}

/** @param {Notebook} notebook */
const codeCells = (notebook) => notebook.content.widgets.filter(({ model }) => model.type === "code");

/**
 * @param {Notebook} notebook
 * @param {Run} run
 */
function cellOf(notebook, run) {
  const cells = codeCells(notebook);
  return cells.find(({ model }) => model.id === run.cell) ?? cells.find(({ model }) => model.sharedModel.getSource() === run.code);
}

/**
 * @param {Cell | undefined} cell
 * @param {string} text
 */
function say(cell, text) {
  cell?.model.outputs.add({ output_type: "display_data", data: { "text/plain": text }, metadata: {} });
}

/**
 * Says in each cell that waits behind a panel why it does not run.
 * @param {Notebook} notebook
 * @param {Queue} queue
 */
function explainWaiting(notebook, { running, waiting }) {
  for (const cell of codeCells(notebook)) {
    const { id, outputs } = cell.model;
    const waits = running?.panel && !running.replaced && waiting.some((run) => run.cell === id);
    if (waits && outputs.length === 0) say(cell, WAITS);
    if (!waits && outputs.length === 1 && outputs.get(0).data["text/plain"] === WAITS) outputs.clear();
  }
}

/**
 * Gives the running cell its panel, and whatever it shows from now on.
 * @param {Notebook} notebook
 * @param {Kernel} kernel
 * @param {Run} run
 */
function reconnect(notebook, kernel, run) {
  if (!cellOf(notebook, run)) notebook.model.sharedModel.addCell({ cell_type: "code", source: run.code }); // it was never saved
  const restored = cellOf(notebook, run);
  if (!restored) return;
  run.cell = restored.model.id;
  restored.model.outputs.clear();
  restored.model.trusted = true; // its outputs now come from a run that this browser asked for
  restored.model.executionState = "running";

  /** @type {Map<string | undefined, number>} */
  const places = new Map();
  /** @type {(cell: Cell, type: string, content: Content) => void} */
  const show = ({ model: { outputs } }, type, { transient, ...content }) => {
    const output = { ...content, output_type: type.replace("update_", "") };
    const place = places.get(transient?.display_id);
    if (place !== undefined && place < outputs.length) return outputs.set(place, output);
    if (transient?.display_id) places.set(transient.display_id, outputs.length);
    outputs.add(output);
  };
  if (run.panel) show(restored, "display_data", run.panel);
  else say(restored, INCOMPLETE);

  kernel.anyMessage.connect((_, { msg: { header, parent_header: parent, content } }) => {
    const cell = parent.msg_id === run.request && !run.replaced && cellOf(notebook, run);
    if (!cell) return;
    if (OUTPUT_TYPES.includes(header.msg_type)) show(cell, header.msg_type, content);
    if (content.execution_state === "idle") cell.model.executionState = "idle";
  });
}

/**
 * Queues a cell again, unless the reload lost a change to its code.
 * @param {Notebook} notebook
 * @param {Run} run
 */
function runAgain(notebook, run) {
  const cell = cellOf(notebook, run);
  if (cell?.model.sharedModel.getSource() !== run.code) return false;
  // This is CodeCell.execute. It rejects if the run is cancelled.
  Reflect.get(cell.constructor, "execute")(cell, notebook.sessionContext).catch(() => {});
  return true;
}

/**
 * @param {Lab} lab
 * @param {Notebook} notebook
 * @param {Kernel} kernel
 */
async function watch(lab, notebook, kernel) {
  /** @type {Note | null} */
  const note = JSON.parse(localStorage.getItem(noteKey(kernel)) ?? "null");
  if (note) note.running.started = true;
  const queue = new Queue(kernel, note?.running);
  queue.addEventListener("change", () => {
    takeNote(kernel, queue);
    explainWaiting(notebook, queue);
  });
  if (!note) return;

  await Promise.all([notebook.context.ready, lab.serviceManager.kernels.refreshRunning()]);
  const busy = (await lab.serviceManager.kernels.findById(kernel.id))?.execution_state === "busy";
  explainWaiting(notebook, queue); // its words may have been saved
  if (!busy) queue.end(note.running);
  let goesOn = queue.running === note.running;
  if (!note.running.replaced) {
    if (goesOn) reconnect(notebook, kernel, note.running);
    else say(cellOf(notebook, note.running), INCOMPLETE);
  }
  goesOn &&= note.tab === tab; // another tab may still be open, and run them itself
  for (const run of note.waiting) {
    goesOn &&= runAgain(notebook, run);
    if (!goesOn) say(cellOf(notebook, run), NOT_RUN);
  }
}

export const plugin = {
  id: "scriptmodel-panels:restore",
  autoStart: true,
  /** @param {Lab} lab */
  activate(lab) {
    document.body.dataset.scriptmodelRestoresPanels = "";
    const watched = new WeakSet(); // two views of a notebook share its kernel
    lab.docRegistry.addWidgetExtension("Notebook", {
      /** @param {Notebook} notebook */
      createNew(notebook) {
        notebook.sessionContext.kernelChanged.connect((_, { newValue: kernel }) => {
          if (kernel?.name !== "gonb" || watched.has(kernel)) return;
          watched.add(kernel);
          watch(lab, notebook, kernel);
        });
        return { isDisposed: false, dispose() {} };
      },
    });
  },
};
