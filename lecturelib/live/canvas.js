// The browser's half of canvas.py.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const TAP_SLACK = 4; // pixels that a finger may wander and still be tapping

// Events go one batch at a time, so a slow kernel never builds a backlog.
function outbox(model) {
  let queue = [];
  let waiting = false;
  const flush = () => {
    if (waiting || !queue.length) return;
    waiting = true;
    model.send(queue);
    queue = [];
  };
  model.on("msg:custom", (message) => {
    if (message.kind !== "done") return;
    waiting = false;
    flush();
  });
  return (event) => {
    const last = queue.at(-1);
    const same = last?.kind === event.kind && last.name === event.name && last.index === event.index;
    if (same && event.kind === "nudge") event.steps = event.steps.map((s, i) => s + last.steps[i]);
    if (same && ["drag", "nudge", "tick", "width"].includes(event.kind)) queue.pop();
    queue.push(event);
    flush();
  };
}

function element(tag, className, parent) {
  const made = document.createElement(tag);
  made.className = className;
  parent.append(made);
  return made;
}

function makeGrip(stage, post) {
  const grip = element("button", "lecturelib-grip", stage);
  const report = (event) => post({ name: grip.point.name, index: grip.point.index, ...event });
  let press = null;
  grip.onpointerdown = (down) => {
    const box = grip.getBoundingClientRect();
    const [dx, dy] = [box.x + box.width / 2 - down.clientX, box.y + box.height / 2 - down.clientY];
    press = { x: down.clientX, y: down.clientY, dx, dy, moved: false };
    grip.setPointerCapture(down.pointerId);
  };
  grip.onpointermove = (move) => {
    if (!press) return;
    press.moved ||= Math.hypot(move.clientX - press.x, move.clientY - press.y) > TAP_SLACK;
    if (!press.moved) return;
    const box = stage.getBoundingClientRect();
    const x = (move.clientX + press.dx - box.x) / box.width;
    report({ kind: "drag", at: [x, 1 - (move.clientY + press.dy - box.y) / box.height] });
  };
  grip.onpointerup = (up) => {
    if (press && !press.moved && up.button === 0 && grip.point.flips) report({ kind: "flip" });
    press = null;
  };
  grip.onpointercancel = () => (press = null);
  grip.onkeydown = (key) => {
    if (key.key in ARROWS) {
      report({ kind: "nudge", steps: ARROWS[key.key].map((s) => s * (key.shiftKey ? 5 : 1)) });
    } else if (["Enter", " "].includes(key.key) && grip.point.flips && !key.shiftKey) {
      report({ kind: "flip" });
    } else return;
    key.preventDefault();
    key.stopPropagation();
  };
  return grip;
}

// ipywidgets leaves a slider's handle without a name that a screen reader could say.
function nameSliders(cell) {
  for (const slider of cell?.querySelectorAll(".lecturelib-slider") ?? []) {
    const label = slider.querySelector(".widget-label")?.textContent;
    slider.querySelector(".noUi-handle")?.setAttribute("aria-label", label);
  }
}

// JupyterLab would take a menu's arrows and letters as its own commands, and X would cut the cell.
// One listener serves every lab.
globalThis.lecturelibKeepKeys ??= (key) => {
  const plain = !(key.ctrlKey || key.metaKey || key.altKey || key.key === "Enter");
  if (plain && key.target.closest?.(".lecturelib-controls, .lecturelib-stage")) key.stopPropagation();
};
document.body.addEventListener("keydown", globalThis.lecturelibKeepKeys);

function render({ model, el }, post) {
  el.classList.add("lecturelib-canvas");
  const stage = element("div", "lecturelib-stage", el);
  const picture = element("img", "lecturelib-picture", stage);
  element("div", "lecturelib-working", stage).textContent = "Working…";
  const readout = element("div", "lecturelib-readout", el);
  const error = element("pre", "lecturelib-error", el);
  el.style.setProperty("--shape", model.get("shape"));
  picture.alt = model.get("alt");
  picture.draggable = false;
  readout.setAttribute("aria-live", "polite");
  error.setAttribute("role", "alert");

  const grips = [];
  const placeGrips = (points) => {
    while (grips.length > points.length) grips.pop().remove();
    while (grips.length < points.length) grips.push(makeGrip(stage, post));
    points.forEach((point, i) => {
      grips[i].point = point;
      grips[i].style.left = `${100 * point.at[0]}%`;
      grips[i].style.top = `${100 * (1 - point.at[1])}%`;
      grips[i].setAttribute("aria-label", point.label);
    });
  };

  // The next tick waits for this frame to be shown, so that play skips no step.
  let timer;
  let lastTick = 0;
  const tickLater = () => {
    clearTimeout(timer);
    if (!model.get("interval")) return;
    const wait = lastTick + 1000 * model.get("interval") - performance.now();
    timer = setTimeout(() => {
      lastTick = performance.now();
      post({ kind: "tick" });
    }, wait);
  };

  const show = () => {
    const count = model.get("count");
    if (!count) return; // the first frame is still on its way
    const [text, trouble, points] = ["readout", "error", "grips"].map((name) => model.get(name));
    // All else waits for the picture, so that the page is laid out and painted once, not twice.
    picture.onload = picture.onerror = () => {
      readout.textContent = text;
      error.textContent = trouble;
      placeGrips(points);
      el.dataset.frame = count;
      tickLater();
    };
    const image = model.get("image");
    const bytes = new Uint8Array(image.buffer, image.byteOffset, image.byteLength);
    URL.revokeObjectURL(picture.src);
    picture.src = bytes.toBase64 // a data URL saves a trip to the browser's main process
      ? `data:image/png;base64,${bytes.toBase64()}`
      : URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
    if (el.matches(".lecturelib-busy")) el.classList.remove("lecturelib-busy");
  };
  show();
  model.on("change:count", show);
  model.on("change:interval", () => {
    lastTick = performance.now();
    tickLater();
  });
  model.on("msg:custom", (message) => {
    if (message.kind === "busy") el.classList.add("lecturelib-busy");
  });

  // Ask for as many pixels as the screen has here, but only for labs that are in sight.
  let inSight = false;
  const measure = () => {
    const pixels = stage.clientWidth * devicePixelRatio;
    if (inSight && pixels) post({ kind: "width", pixels });
  };
  const sight = new IntersectionObserver((entries) => {
    inSight = entries.at(-1).isIntersecting;
    nameSliders(el.closest(".jp-Cell"));
    measure();
  });
  const size = new ResizeObserver(measure);
  sight.observe(stage);
  size.observe(stage);
  return () => {
    clearTimeout(timer);
    sight.disconnect();
    size.disconnect();
    URL.revokeObjectURL(picture.src);
  };
}

export default () => {
  let post;
  return {
    initialize({ model }) {
      post = outbox(model);
      model.on("msg:custom", (message) => message.kind === "echo" && post({ kind: "echo" }));
      post({ kind: "hello" });
    },
    render: (view) => render(view, post),
  };
};
