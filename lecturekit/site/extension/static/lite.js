// What JupyterLite does for the site's notebooks.

(() => {
  const HERE = document.currentScript.src;
  const UPDATING = "The lessons have changed. Bringing your copies up to date…";
  const UPDATED =
    "Your notebooks now have the lessons' changes, and your work. The old ones are in lecturelib-backups.";
  const NOT_UPDATED = "The lessons' latest changes could not be brought in. Your work is kept.";
  const load = (name) => import(new URL(name, HERE));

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

  // A save checks the file, writes it and reads it back. On a slow machine the next autosave comes
  // in between, takes that write for another tab's, and asks what to do. So whole saves take turns.
  function takeTurns(context) {
    const save = context.save.bind(context);
    let saving;
    context.save = async () => {
      if (saving) return saving.then(() => (context.model.dirty ? context.save() : undefined));
      saving = save().finally(() => {
        saving = undefined;
      });
      return saving;
    };
  }

  // No notebook is read until the browser's copies have the site's corrections.
  function updateFirst(app) {
    const { contents } = app.serviceManager;
    const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];
    const direct = { get, save, delete: contents.delete.bind(contents) };
    const run = async () => {
      const [{ update }, { notify }] = await Promise.all([load("update.js"), load("opening.js")]);
      let dismiss = () => {};
      const begin = () => {
        dismiss = notify(app, UPDATING, "in-progress");
      };
      try {
        const written = await update(direct, begin);
        if (written.length) notify(app, UPDATED, "success");
      } finally {
        dismiss();
      }
    };
    const start = () =>
      (navigator.locks?.request(HERE, run) ?? run()).catch((error) => {
        console.error(error);
        window.lecturelibTrouble.say(NOT_UPDATED);
      });
    // No sooner: JupyterLite's storage breaks if its first use overlaps that of the settings.
    let updating;
    contents.get = async (path, options) => {
      if (path.endsWith(".ipynb")) {
        updating ??= start();
        await updating;
      }
      return get(path, options);
    };
  }

  async function welcome(app, panel) {
    const [own, link] = [panel.context, links.pop() ?? ""];
    const [{ about }, { shareAnswers }, { open }] = await Promise.all([
      ...["update.js", "answers.js", "opening.js"].map(load),
      own.ready,
    ]);
    // A copy that the reader has named is theirs alone.
    if (Object.hasOwn((await about).editions, own.path)) shareAnswers(own.model);
    await open(app, panel, link);
  }

  const links = [location.hash.slice(1)]; // for the first notebook that opens
  const plugin = {
    id: "lecturelib-lite:notebooks",
    autoStart: true,
    activate(app) {
      saveStills(app.serviceManager.contents);
      updateFirst(app);
      const onOpen = (kind, act) =>
        app.docRegistry.addWidgetExtension(kind, { createNew: (panel) => void act(panel) });
      for (const kind of ["Notebook", "Editor"]) onOpen(kind, (panel) => takeTurns(panel.context));
      onOpen("Notebook", (panel) => welcome(app, panel));
      window.lecturelibTrouble.save = async () => {
        const { context } = app.shell.currentWidget;
        if (context.model.dirty) await context.save();
      };
    },
  };

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["lecturelib-lite"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
