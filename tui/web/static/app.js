// Shows what the laptop sends, and sends it the taps. It knows nothing of the game.
"use strict";

const body = document.body;
const byId = (id) => document.getElementById(id);

// The link to the laptop

const SILENCE_MS = 12000; // over two heartbeats
const REACTION_MS = 350; // a finger that lands this soon after a change aimed at the old buttons
let source, watchdog, retry;
let unseen = null; // the last tap, until its result is on the screen
let earlier = null; // the revision before somebody else's change, for a moment

function connect() {
  clearTimeout(retry);
  source?.close();
  source = new EventSource("/events");
  source.onmessage = (event) => {
    listen();
    byId("offline").hidden = true;
    const update = JSON.parse(event.data);
    if (update.regions) show(update);
  };
  source.onerror = reconnect;
  listen();
}

function listen() {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, SILENCE_MS);
}

function reconnect() {
  source.close();
  byId("offline").hidden = false;
  clearTimeout(retry);
  retry = setTimeout(async () => {
    connect();
    const answer = await fetch("/icon.svg").catch(() => null);
    if (answer?.status === 403) location.reload(); // that page says what to do
  }, 1000);
}

const shown = {};

function show({ page, revision, tap, regions }) {
  const mine = unseen === tap;
  let moved = false;
  for (const [name, html] of Object.entries(regions)) {
    if (shown[name] === html) continue;
    moved ||= name in shown && (name === "ask" || name === "dock");
    shown[name] = html;
    byId(name).innerHTML = html;
  }
  if (moved && !mine && revision !== body.dataset.revision) {
    const seen = (earlier = { revision: earlier?.revision ?? body.dataset.revision });
    setTimeout(() => {
      if (earlier === seen) earlier = null;
      mark();
    }, REACTION_MS);
  }
  if ("ask" in regions) byId("play").scrollTop = 0;
  body.className = page;
  body.dataset.revision = revision;
  if (mine) unseen = earlier = null;
  mark();
  if ("marks" in regions) followPawn();
}

function mark() {
  body.toggleAttribute("data-busy", unseen !== null);
  body.toggleAttribute("data-settling", earlier !== null);
}

// A tap that got no answer is sent again under the same id, so it is recorded at most once.
async function send(path) {
  if (unseen !== null || !byId("offline").hidden) return;
  const id = (unseen = crypto.getRandomValues(new Uint32Array(2)).join("-"));
  const tap = JSON.stringify({ id, revision: earlier?.revision ?? body.dataset.revision, path });
  body.dataset.tab = "play";
  mark();
  let answer = null;
  while (unseen === id && (answer === null || answer.status === 429)) {
    const headers = { "Content-Type": "application/json" };
    const signal = AbortSignal.timeout?.(4000);
    answer = await fetch("/tap", { method: "POST", headers, body: tap, signal }).catch(() => null);
    if (!answer?.ok) await new Promise((done) => setTimeout(done, 700));
  }
  setTimeout(() => {
    if (unseen === id) {
      unseen = null;
      mark();
      connect();
    }
  }, answer?.ok ? 3000 : 0);
}

const pathOf = (element) => JSON.parse(element.closest("[data-path]").dataset.path);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (target.closest("#said")) byId("said").innerHTML = shown.said = "";
  if (!button || button.form) return;
  const { show: tab, zoom: factor, theme, own } = button.dataset;
  if (tab) body.dataset.tab = tab;
  else if (own) body.dataset.moves = own;
  else if (factor === "home") followPawn(true);
  else if (factor) zoom(Number(factor), world.clientWidth / 2, world.clientHeight / 2);
  else if (theme !== undefined) switchTheme();
  else send(button.value ? [...pathOf(button), button.value] : pathOf(button));
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  send([...pathOf(event.target), `=${event.target.elements.text.value}`]);
});

document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("offline", reconnect);

// The theme

function switchTheme() {
  const dark = getComputedStyle(document.documentElement).colorScheme === "dark";
  localStorage.theme = document.documentElement.dataset.theme = dark ? "light" : "dark";
}

if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;

// The map

const world = byId("world");
const { width: WIDTH, height: HEIGHT } = world.viewBox.baseVal;
const LEGIBLE = 0.53; // pixels to a unit, at which the names can be read
const camera = { x: WIDTH / 2, y: HEIGHT / 2, scale: 1 };
const fingers = new Map();
let focus, travelled;

const wholeScale = () => Math.min(world.clientWidth / WIDTH, world.clientHeight / HEIGHT);
const within = (value, low, high) => (low > high ? (low + high) / 2 : Math.min(Math.max(value, low), high));

function aim() {
  if (!world.clientWidth) return;
  camera.scale = within(camera.scale, wholeScale(), 2.5);
  const [width, height] = [world.clientWidth / camera.scale, world.clientHeight / camera.scale];
  camera.x = within(camera.x, width / 2, WIDTH - width / 2);
  camera.y = within(camera.y, height / 2, HEIGHT - height / 2);
  world.setAttribute("viewBox", `${camera.x - width / 2} ${camera.y - height / 2} ${width} ${height}`);
}

// The map stays where it was put until the pawn or its route changes.
function followPawn(always) {
  const wanted = world.querySelector("[data-focus]")?.dataset.focus;
  if (!wanted || !world.clientWidth || (wanted === focus && !always)) return;
  const [x, y, left, top, right, bottom] = JSON.parse((focus = wanted));
  const fitting = Math.min(world.clientWidth / (right - left + 150), world.clientHeight / (bottom - top + 110));
  const filling = Math.min(world.clientHeight / HEIGHT, 0.9);
  camera.scale = wholeScale() >= LEGIBLE || body.matches(".form") ? 0 : Math.max(within(fitting, LEGIBLE, 0.7), filling);
  const reach = (pixels) => pixels / 2 / (camera.scale || 0.01) - 55; // the pawn stays in view
  camera.x = within((left + right) / 2, x - reach(world.clientWidth), x + reach(world.clientWidth));
  camera.y = within((top + bottom) / 2, y - reach(world.clientHeight), y + reach(world.clientHeight));
  aim();
}

function zoom(factor, x, y) {
  const [before, after] = [camera.scale, within(camera.scale * factor, wholeScale(), 2.5)];
  camera.x += (x - world.clientWidth / 2) * (1 / before - 1 / after);
  camera.y += (y - world.clientHeight / 2) * (1 / before - 1 / after);
  camera.scale = after;
  aim();
}

function onMap({ clientX, clientY }) {
  const { left, top } = world.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

world.addEventListener("pointerdown", (event) => {
  if (!fingers.size) travelled = 0;
  fingers.set(event.pointerId, onMap(event));
});

addEventListener("pointermove", (event) => {
  const [was, now] = [fingers.get(event.pointerId), onMap(event)];
  if (!was) return;
  const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
  const apart = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
  fingers.set(event.pointerId, now);
  travelled += Math.hypot(now.x - was.x, now.y - was.y);
  if (other) return zoom(apart(now) / apart(was), other.x, other.y);
  camera.x -= (now.x - was.x) / camera.scale;
  camera.y -= (now.y - was.y) / camera.scale;
  aim();
});

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, (event) => fingers.delete(event.pointerId));
}

world.addEventListener("wheel", (event) => {
  event.preventDefault();
  const { x, y } = onMap(event);
  zoom(Math.exp(-event.deltaY / 400), x, y);
}, { passive: false });

// A city answers the question if it can, and otherwise opens its own menu.
world.addEventListener("click", ({ target }) => {
  const city = target.closest("[data-city]")?.dataset.city;
  if (!city || travelled > 10) return;
  const button = document.querySelector(`#ask [data-city="${city}"]`);
  if (button) button.click();
  else if (target.closest("[data-tappable]")) send(["city", city]);
});

new ResizeObserver(() => followPawn(true)).observe(byId("map"));
connect();
