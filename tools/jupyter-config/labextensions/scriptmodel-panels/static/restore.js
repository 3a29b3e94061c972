// A JupyterLab extension that brings the sliders of nb.Explore back after a reload.
//
// JupyterLab forgets which cell is running when a notebook is opened again. It shows the outputs that were last
// saved, without their scripts unless the whole notebook is trusted, and drops later ones. So this notes the cell and
// its panel in the browser's storage, puts the panel back, and passes the cell its further outputs. The panel then
// finds the running program by itself. The note holds the cell's code and no data.
//
// It imports nothing, so it needs no build. The types are the parts of JupyterLab's that it uses.

/**
 * @template T
 * @typedef {{connect(slot: (sender: unknown, args: T) => void): void}} Signal
 */
/**
 * @typedef {{data?: Record<string, string>, transient?: {display_id?: string}, code?: string, execution_state?: string}} Content
 * @typedef {{header: {msg_id: string, msg_type: string}, parent_header: {msg_id?: string}, metadata: {cellId?: string}, content: Content}} Message
 * @typedef {{length: number, clear(): void, add(output: object): void, set(index: number, output: object): void}} Outputs
 * @typedef {{id: string, trusted: boolean, executionState: string, outputs?: Outputs, sharedModel: {getSource(): string}}} CellModel
 * @typedef {{model: CellModel, outputArea?: {future?: {msg: Message, isDisposed: boolean}}}} Cell
 * @typedef {{id: string, model: {execution_state?: string}, anyMessage: Signal<{msg: Message}>}} Kernel
 * @typedef {{content: {widgets: Cell[]}, model: {sharedModel: {addCell(cell: object): void}}, context: {ready: Promise<void>},
 *   sessionContext: {kernelChanged: Signal<{newValue: Kernel | null}>}}} Notebook
 * @typedef {{docRegistry: {addWidgetExtension(factory: string, extension: object): void},
 *   serviceManager: {kernels: {refreshRunning(): Promise<void>, findById(id: string): Promise<Kernel["model"] | undefined>}}}} Lab
 * @typedef {{request: string, cell: string, code: string, panel?: Content}} Run
 */

(() => {
  const OUTPUT_TYPES = ["display_data", "update_display_data", "stream", "error"];

  /** @param {Kernel} kernel */
  const noteKey = (kernel) => `scriptmodel-panel:${kernel.id}`;

  /**
   * Notes a run of a cell for as long as it shows a panel.
   * @param {Kernel} kernel
   */
  function takeNotes(kernel) {
    /** @type {Map<string, Run>} */
    const runs = new Map();
    kernel.anyMessage.connect((_, { msg: { header, parent_header: parent, metadata, content } }) => {
      const run = runs.get(parent.msg_id ?? "");
      if (header.msg_type === "execute_request") {
        runs.set(header.msg_id, { request: header.msg_id, cell: metadata.cellId ?? "", code: content.code ?? "" });
      } else if (run && content.data?.["text/html"]?.startsWith("<scriptmodel-panel")) {
        localStorage.setItem(noteKey(kernel), JSON.stringify({ ...run, panel: content }));
      } else if (run && content.execution_state === "idle") {
        runs.delete(run.request);
        localStorage.removeItem(noteKey(kernel));
      }
    });
  }

  /**
   * @param {Notebook} notebook
   * @param {Run} run
   */
  function cellOf(notebook, run) {
    const cells = notebook.content.widgets.map(({ model }) => model).filter(({ outputs }) => outputs);
    return cells.find(({ id }) => id === run.cell) ?? cells.find(({ sharedModel }) => sharedModel.getSource() === run.code);
  }

  /**
   * Gives the cell its panel, and whatever it shows from now on.
   * @param {Notebook} notebook
   * @param {Kernel} kernel
   * @param {Run} run
   */
  function restore(notebook, kernel, run) {
    if (!cellOf(notebook, run)) notebook.model.sharedModel.addCell({ cell_type: "code", source: run.code }); // it was never saved
    const restored = cellOf(notebook, run);
    if (!restored || !run.panel) return;
    run.cell = restored.id;
    restored.outputs?.clear();
    restored.trusted = true; // its only output now is one that this browser has run before
    restored.executionState = "running";

    /** @type {Map<string | undefined, number>} */
    const places = new Map();
    /** @type {(outputs: Outputs, type: string, content: Content) => void} */
    const show = (outputs, type, { transient, ...content }) => {
      const output = { ...content, output_type: type.replace("update_", "") };
      const place = places.get(transient?.display_id);
      if (place !== undefined && place < outputs.length) return outputs.set(place, output);
      if (transient?.display_id) places.set(transient.display_id, outputs.length);
      outputs.add(output);
    };
    if (restored.outputs) show(restored.outputs, "display_data", run.panel);

    kernel.anyMessage.connect((_, { msg: { header, parent_header: parent, content } }) => {
      const cell = parent.msg_id === run.request && cellOf(notebook, run);
      if (!cell || !cell.outputs) return;
      if (OUTPUT_TYPES.includes(header.msg_type)) show(cell.outputs, header.msg_type, content);
      if (content.execution_state === "idle") {
        cell.executionState = "idle";
        localStorage.removeItem(noteKey(kernel));
      }
    });
  }

  /**
   * @param {Lab} lab
   * @param {Notebook} notebook
   */
  function watch(lab, notebook) {
    notebook.sessionContext.kernelChanged.connect(async (_, { newValue: kernel }) => {
      if (!kernel) return;
      takeNotes(kernel);
      const note = localStorage.getItem(noteKey(kernel));
      if (!note) return;
      await Promise.all([notebook.context.ready, lab.serviceManager.kernels.refreshRunning()]);
      const running = await lab.serviceManager.kernels.findById(kernel.id);
      if (running?.execution_state === "busy") restore(notebook, kernel, JSON.parse(note));
      else localStorage.removeItem(noteKey(kernel));
    });
    return { isDisposed: false, dispose() {} };
  }

  const plugin = {
    id: "scriptmodel-panels:restore",
    autoStart: true,
    /** @param {Lab} lab */
    activate(lab) {
      document.body.dataset.scriptmodelRestoresPanels = "";
      lab.docRegistry.addWidgetExtension("Notebook", { createNew: (/** @type {Notebook} */ notebook) => watch(lab, notebook) });
    },
  };

  // JupyterLab loads an extension as a container of webpack's module federation, which is these two functions.
  const container = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
  Object.assign(window, { _JUPYTERLAB: { ...Reflect.get(window, "_JUPYTERLAB"), "scriptmodel-panels": container } });
})();
