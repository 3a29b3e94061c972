// JupyterLab loads an extension as a container of webpack's module federation, which is these two functions.
// The extension imports nothing of JupyterLab's, so it needs no build.

Object.assign(window, {
  _JUPYTERLAB: {
    ...Reflect.get(window, "_JUPYTERLAB"),
    "scriptmodel-panels": {
      init() {},
      async get() {
        const modules = await Promise.all([import("./restore.js"), import("./links.js")]);
        return () => modules.map(({ plugin }) => plugin);
      },
    },
  },
});
