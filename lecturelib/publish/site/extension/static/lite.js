// What JupyterLite does for the site's notebooks.

(() => {
  // As lecturelib/saving.py does in a server: a saved widget would reopen as "model not found".
  function saveStills(contents) {
    const save = contents.save.bind(contents);
    contents.save = (path, file) => {
      if (file?.type !== "notebook" || !file.content?.cells) return save(path, file);
      const content = structuredClone(file.content);
      for (const output of content.cells.flatMap((cell) => cell.outputs ?? [])) {
        if (output.metadata?.lecturelib)
          delete output.data["application/vnd.jupyter.widget-view+json"];
      }
      return save(path, { ...file, content });
    };
  }

  // On a slow machine one autosave overlaps the next, which takes the first for someone else's
  // change and asks what to do. So a file's reads and writes take turns.
  function takeTurns(contents) {
    const queues = new Map();
    const pause = () => new Promise((go) => setTimeout(go)); // in which the caller hears the result
    for (const name of ["get", "save"]) {
      const act = contents[name].bind(contents);
      contents[name] = (path, options) => {
        if (!path.endsWith(".ipynb")) return act(path, options);
        const done = Promise.resolve(queues.get(path)).then(() => act(path, options));
        queues.set(path, done.then(pause, pause));
        return done;
      };
    }
  }

  // JupyterLite looks for the heading before it has rendered it. And the cells above go on growing,
  // so this holds the place until the reader takes over.
  function goToHeading(name) {
    const id = CSS.escape(decodeURIComponent(name));
    const timer = setInterval(() => {
      document
        .querySelector(`.jp-RenderedMarkdown :is(#${id}, [data-jupyter-id="${id}"])`)
        ?.scrollIntoView();
    }, 250);
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, () => clearInterval(timer), { capture: true, passive: true });
    }
  }

  const heading = location.hash.slice(1);
  const plugin = {
    id: "lecturelib-lite:notebooks",
    autoStart: true,
    activate(app) {
      saveStills(app.serviceManager.contents);
      takeTurns(app.serviceManager.contents);
      if (heading) goToHeading(heading);
    },
  };

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["lecturelib-lite"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
