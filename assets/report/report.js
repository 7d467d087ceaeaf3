// The report's viewer. It keeps the state, and hands it to the style sheet as attributes and variables.

const ZOOM_STEP = Math.SQRT2;
const MOST_ZOOM = 64;
const PAN_STEP_PX = 80;
const WIPE_STEP = 0.05;
const GRIP_PX = 24;
const BLINK_MS = 500;

const all = (selector) => [...document.querySelectorAll(selector)];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const sections = all("section");
const entries = all("nav > button");
const viewButtons = all("button[data-view]");

const state = {
  index: 0,
  view: "side",
  wipe: 0.5,
  showing: "new",
  blinking: true,
  region: -1,
  // The zoom, and the picture's point at the middle of each pane. Null fits the picture to the pane.
  camera: null,
};

const section = () => sections[state.index];
const size = () => ({ width: Number(section().dataset.width), height: Number(section().dataset.height) });
const panes = () => [...section().querySelectorAll("figure")].filter((pane) => pane.offsetWidth > 0);

function framing({ x = 0, y = 0, width, height }, margin) {
  const [pane] = panes();
  const zoom = Math.min(pane.offsetWidth / width, pane.offsetHeight / height) * (1 - margin);
  return { zoom: Math.min(zoom, MOST_ZOOM / 4), x: x + width / 2, y: y + height / 2 };
}

const fitted = () => framing(size(), 0.04);
const camera = () => state.camera ?? fitted();

function draw() {
  sections.forEach((other, index) => {
    other.hidden = index !== state.index;
    entries[index].ariaCurrent = index === state.index;
  });
  for (const button of viewButtons) button.ariaPressed = button.dataset.view === state.view;
  const isPair = section().querySelector(".difference") !== null;
  document.body.dataset.view = isPair ? state.view : "side";
  document.body.dataset.showing = state.showing;

  const { zoom, x, y } = camera();
  for (const [name, value] of Object.entries({ zoom, x, y, wipe: state.wipe })) {
    section().style.setProperty(`--${name}`, value);
  }
  section().classList.toggle("magnified", zoom >= 1);
  document.querySelector("output").value = `${Math.round(zoom * 100)}%`;
}

function select(index) {
  Object.assign(state, { index: clamp(index, 0, sections.length - 1), camera: null, region: -1 });
  entries[state.index].scrollIntoView({ block: "nearest" });
}

function setView(view) {
  Object.assign(state, { view, blinking: true });
}

function pan(right, down) {
  const { zoom, x, y } = camera();
  const { width, height } = size();
  state.camera = { zoom, x: clamp(x + right / zoom, 0, width), y: clamp(y + down / zoom, 0, height) };
}

// What lies `right` and `down` of the pane's middle stays in place.
function zoomBy(factor, right = 0, down = 0) {
  const before = camera();
  const zoom = clamp(before.zoom * factor, Math.min(fitted().zoom / 2, 1), MOST_ZOOM);
  state.camera = { ...before, zoom };
  pan(right * (zoom / before.zoom - 1), down * (zoom / before.zoom - 1));
}

function nextRegion() {
  const regions = JSON.parse(section().dataset.regions);
  if (regions.length === 0) return;
  state.region = (state.region + 1) % regions.length;
  state.camera = framing(regions[state.region], 0.3);
}

function wipeTo(share) {
  Object.assign(state, { view: "wipe", wipe: clamp(share, 0, 1) });
}

function flip() {
  state.showing = state.showing === "new" ? "old" : "new";
}

const keys = {
  ArrowDown: () => select(state.index + 1),
  ArrowUp: () => select(state.index - 1),
  ArrowLeft: () => wipeTo(state.wipe - WIPE_STEP),
  ArrowRight: () => wipeTo(state.wipe + WIPE_STEP),
  " ": () => {
    Object.assign(state, { view: "blink", blinking: false });
    flip();
  },
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  0: () => (state.camera = null),
  n: nextRegion,
  ...Object.fromEntries(viewButtons.map((button, index) => [index + 1, () => setView(button.dataset.view)])),
};

const shiftedKeys = {
  ArrowDown: () => pan(0, PAN_STEP_PX),
  ArrowUp: () => pan(0, -PAN_STEP_PX),
  ArrowLeft: () => pan(-PAN_STEP_PX, 0),
  ArrowRight: () => pan(PAN_STEP_PX, 0),
};

function on(target, type, handle) {
  const listener = (event) => {
    handle(event);
    draw();
  };
  target.addEventListener(type, listener, { passive: false });
}

on(document, "keydown", (event) => {
  const action = (event.shiftKey && shiftedKeys[event.key]) || keys[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
entries.forEach((entry, index) => on(entry, "click", () => select(index)));
for (const button of viewButtons) on(button, "click", () => setView(button.dataset.view));
for (const button of all("button[data-key]")) on(button, "click", keys[button.dataset.key]);

for (const stage of all(".stage")) {
  let wiping = false;
  const across = (event) => (event.clientX - stage.getBoundingClientRect().left) / stage.offsetWidth;
  on(stage, "pointerdown", (event) => {
    stage.setPointerCapture(event.pointerId);
    const fromDivider = Math.abs(across(event) - state.wipe) * stage.offsetWidth;
    wiping = document.body.dataset.view === "wipe" && fromDivider < GRIP_PX;
  });
  on(stage, "pointermove", (event) => {
    if (!stage.hasPointerCapture(event.pointerId)) return;
    if (wiping) wipeTo(across(event));
    else pan(-event.movementX, -event.movementY);
  });
  on(stage, "wheel", (event) => {
    event.preventDefault();
    const pane = (event.target.closest("figure") ?? stage).getBoundingClientRect();
    const [right, down] = [event.x - pane.x - pane.width / 2, event.y - pane.y - pane.height / 2];
    zoomBy(ZOOM_STEP ** (-event.deltaY / 100), right, down);
  });
}

setInterval(() => {
  if (state.view !== "blink" || !state.blinking) return;
  flip();
  draw();
}, BLINK_MS);
addEventListener("resize", draw);
draw();
