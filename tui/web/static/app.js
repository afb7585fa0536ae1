// Shows what the laptop sends, and sends it the taps. It knows nothing of the game.
"use strict";

const body = document.body;
const byId = (id) => document.getElementById(id);

// The link to the laptop

const SILENCE_MS = 12000; // over two heartbeats
const TICKET = location.search; // which stands in for the cookie, where there is none
let source, watchdog, retry;
let unseen = null; // the last tap, until its result is on the screen
let queued = null; // a touch that came meanwhile

function connect() {
  disconnect();
  if (document.hidden) return; // a phone has only a few streams, and they are for the pages in view
  source = new EventSource(`/events${TICKET}`);
  source.onmessage = (event) => {
    const update = JSON.parse(event.data);
    if (update.replaced) return disconnect(), showLink("elsewhere");
    listen();
    showLink(null);
    if (update.regions) show(update);
  };
  source.onerror = reconnect;
  listen();
}

function disconnect() {
  clearTimeout(retry);
  clearTimeout(watchdog);
  source?.close();
}

function listen() {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, SILENCE_MS);
}

function reconnect() {
  disconnect();
  showLink("offline");
  retry = setTimeout(async () => {
    connect();
    const answer = await fetch(`/known${TICKET}`).catch(() => null);
    if (answer?.status === 403) location.reload(); // that page says what to do
  }, 1000);
}

function showLink(trouble) {
  for (const id of ["offline", "elsewhere"]) byId(id).hidden = id !== trouble;
  body.toggleAttribute("data-unlinked", trouble !== null);
}

const shown = {};

function show({ page, revision, tap, regions }) {
  const mine = unseen === tap;
  const fresh = Object.entries(regions).filter(([name, html]) => shown[name] !== html);
  const asks = fresh.some(([name]) => name === "ask");
  const left = { mine, asks, revision: body.dataset.revision, spots: spots() };
  left.overtaken = !mine && revision !== left.revision;
  const keepPlace = holdPlace();
  for (const [name, html] of fresh) byId(name).innerHTML = shown[name] = html;
  body.className = page;
  body.dataset.revision = revision;
  markOwnMove();
  if ("speech" in regions) speakNews();
  const lasts = keepPlace(asks);
  if ("marks" in regions) followPawn();
  if (mine) unseen = null;
  mark();
  leave(left);
  if (mine && queued) {
    const [touch, target] = [queued, targetOf(document.elementFromPoint(queued.x, queued.y))];
    queued = null;
    if (lasts && !shown.said && target && keyOf(target) === touch.key) act(target, touch);
    else miss(touch, MOVED);
  }
}

function markOwnMove() {
  body.toggleAttribute("data-choice", byId("dock").querySelector("[data-own]") !== null);
}

function mark() {
  body.toggleAttribute("data-busy", unseen !== null);
}

// While a question lasts, its buttons stay where they are, whatever happens above them.

const ask = byId("ask");

// The same cards, or else the same first button, make it the same question.
function question() {
  const cards = [...ask.querySelectorAll(":scope > div > div [data-city]")];
  const marks = cards.length ? cards : [...ask.querySelectorAll("[value]")].slice(0, 1);
  if (!marks[0]?.offsetParent || !body.matches(".held")) return null;
  const [height, content] = [ask, ask.firstElementChild].map((each) => `${each.getBoundingClientRect().height}px`);
  return { name: marks.map(keyOf).join(), top: () => marks[0].getBoundingClientRect().top, height, content };
}

// Call it before a change, and its result afterwards, which tells whether the question has lasted.
function holdPlace() {
  const before = question();
  const top = before?.top();
  return (asks) => {
    const now = question();
    const lasts = now && now.name === before?.name;
    ask.style.height = lasts ? ask.style.height || before.height : "";
    if (lasts) {
      ask.firstElementChild.style.minHeight = before.content;
      ask.scrollTop += now.top() - top;
    } else if (asks) for (const id of ["play", "news", "advice", "ask"]) byId(id).scrollTop = 0;
    return lasts;
  };
}

addEventListener("resize", () => (ask.style.height = ""));
ask.addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView(), true);

// A tap that got no answer is sent again under the same id, so it is recorded at most once.
async function send(path, revision = body.dataset.revision) {
  if (unseen !== null || body.matches("[data-unlinked]")) return;
  const id = (unseen = crypto.getRandomValues(new Uint32Array(2)).join("-"));
  const tap = JSON.stringify({ id, revision, path });
  body.dataset.tab = "play";
  mark();
  let answer = null;
  while (unseen === id && (answer === null || answer.status === 429)) {
    const headers = { "Content-Type": "application/json" };
    const signal = AbortSignal.timeout?.(4000);
    answer = await fetch(`/tap${TICKET}`, { method: "POST", headers, body: tap, signal }).catch(() => null);
    if (!answer?.ok) await new Promise((done) => setTimeout(done, 700));
  }
  setTimeout(() => {
    if (unseen === id) {
      unseen = queued = null;
      mark();
      connect();
    }
  }, answer?.ok ? 3000 : 0);
}

// Touches

const AGAIN = "Second touch ignored";
const MOVED = "The screen had just changed";
const pathTo = (element) => JSON.parse(element.closest("[data-path]").dataset.path);
const cardOf = (city) => ask.querySelector(`[data-city="${city.dataset.city}"]`);

// What a touch on it sends, if anything. A city answers a question only while that is in view.
function pathOf(target) {
  if (target.matches(".city")) {
    const card = cardOf(target);
    if (card) return ask.offsetParent && pathOf(card);
    return target.closest("[data-tappable]") && ["city", target.dataset.city];
  }
  if (target.matches("button[value]:not([aria-disabled])")) return [...pathTo(target), target.value];
  return target.matches("[data-path]") ? pathTo(target) : null;
}

function act(target, touch) {
  const { show: tab, zoom: factor, theme, own } = target.dataset;
  const path = pathOf(target);
  if (touch) take(touch, target);
  if (path) send(path);
  else if (tab) body.dataset.tab = tab;
  else if (own) body.dataset.moves = own;
  else if (factor === "home") followPawn(true);
  else if (factor) zoom(Number(factor), world.clientWidth / 2, world.clientHeight / 2);
  else if (theme !== undefined) switchTheme();
  else if (target.matches(".city") && cardOf(target) && !ask.offsetParent) miss(touch, "Enter cards on the Play tab");
  else if ((target.matches(".city") ? cardOf(target) : target)?.matches("[aria-disabled]")) miss(touch, "That one is taken already");
}

function clicked(event) {
  const target = targetOf(event.target);
  if (event.target.closest("#elsewhere")) return connect();
  wakeVoice(target);
  if (event.target.closest("#said")) byId("said").innerHTML = shown.said = "";
  if (event.target.closest("#world") && travelled > 10) return;
  // A key or a screen reader names its button, and the tabs and the zoom never move.
  if (!event.detail || event.target.closest("nav, .zoom, input")) return target && act(target);
  const touch = { ...landing, key: target && keyOf(target) };
  const old = overtaken(touch);
  if (repeated(touch, unseen !== null)) miss(touch, touch.at - taken.at > REACTION_MS && AGAIN);
  else if (unseen !== null) queued = target && touch;
  else if (old?.path) take(touch), send(old.path, old.revision); // the laptop says who was first
  else if (old || (target && displaced(touch))) miss(touch, MOVED);
  else return target && act(target, touch);
  event.preventDefault();
}

// Safari reports a touch on a blank place only to a listener below the body.
for (const part of body.children) part.addEventListener("click", clicked);

function miss(touch, why) {
  if (!touch || !why) return;
  const note = byId("missed");
  note.textContent = why;
  note.style.top = `${Math.max(touch.y - 70, 4)}px`;
  note.animate({ opacity: [1, 1, 1, 0] }, 1600);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  send([...pathTo(event.target), `=${event.target.elements.text.value}`]);
});

document.addEventListener("visibilitychange", connect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("online", connect);
addEventListener("offline", reconnect);

// The theme

function switchTheme() {
  const dark = getComputedStyle(document.documentElement).colorScheme === "dark";
  const theme = (document.documentElement.dataset.theme = dark ? "light" : "dark");
  withStorage((storage) => (storage.theme = theme));
}

// It is null in some browsers, and throws in others, where the player has blocked it.
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

withStorage(({ theme }) => theme && (document.documentElement.dataset.theme = theme));

// The map

const world = byId("world");
const { width: WIDTH, height: HEIGHT } = world.viewBox.baseVal;
const LEGIBLE = 0.53; // pixels to a unit, at which the names can be read
const TABLET = matchMedia("(min-width: 700px) and (min-height: 560px)"); // it shows the whole map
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
  camera.scale = TABLET.matches || body.matches(".form") ? 0 : Math.max(within(fitting, LEGIBLE, 0.7), filling);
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

new ResizeObserver(() => followPawn(true)).observe(byId("map"));
markOwnMove();
connect();
