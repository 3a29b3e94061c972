// Makes links work in JupyterLab's HTML viewer.
//
// The viewer points a page's links at Jupyter's server, which answers "403 Forbidden" since it cannot tell where such
// a request comes from. So a link to another file opens that file in JupyterLab, and a link within the page stays there.

/** @import {HTMLViewer, Lab} from "./jupyterlab.js" */

/**
 * @param {Lab} lab
 * @param {string} path The file that the page shows.
 * @param {Document} page
 * @param {Event} click
 */
function follow(lab, path, page, click) {
  const address = /** @type {Element} */ (click.target).closest("a[href]")?.getAttribute("href");
  if (!address || address.startsWith("/") || URL.canParse(address)) return;
  click.preventDefault();
  if (address.startsWith("#")) {
    page.location.hash = address;
    return;
  }
  const target = new URL(address, `file:///${path.split("/").map(encodeURIComponent).join("/")}`);
  lab.commands.execute("docmanager:open", { path: decodeURIComponent(target.pathname.slice(1)) });
}

export const plugin = {
  id: "scriptmodel-panels:links",
  autoStart: true,
  /** @param {Lab} lab */
  activate(lab) {
    lab.docRegistry.addWidgetExtension("HTML Viewer", {
      /** @param {HTMLViewer} viewer */
      createNew(viewer) {
        const frame = viewer.node.querySelector("iframe");
        frame?.addEventListener("load", () => {
          const page = frame.contentDocument;
          page?.addEventListener("click", (click) => follow(lab, viewer.context.path, page, click));
        });
        return { isDisposed: false, dispose() {} };
      },
    });
  },
};
