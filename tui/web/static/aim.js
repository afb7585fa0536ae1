// Tells whether a touch was aimed at what is under it now, or at a screen that has gone.
"use strict";

const REACTION_MS = 300; // nobody aims at a screen sooner, even at one that they expect
const AIM_MS = 1000; // a finger that is on its way may still land this long after a change
const WOBBLE = 20; // pixels between two touches that are meant for one place

const TARGETS = "button, summary, .city, .graph a";
const targetOf = (element) => element?.closest(TARGETS);
const inside = ({ x, y }, box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

// It is the same for two targets that mean the same.
function keyOf(target) {
  const { city, path } = target.dataset;
  return `${target.tagName} ${city ?? path ?? (target.value || target.textContent)}`;
}

let landing; // of the last finger
let taken = null; // the last touch that counted
let screens = []; // that have just gone, the oldest first

addEventListener("pointerdown", ({ clientX: x, clientY: y, timeStamp: at }) => (landing = { x, y, at }), true);

// Where each target is, and what it sends.
function spots() {
  return [...document.querySelectorAll("#told, #map, #ask, #advice, #sheet, #news, #panels, #dock")].flatMap((part) => {
    const [frame, asked] = [part.getBoundingClientRect(), part.id === "ask"];
    const all = frame.height ? [...part.querySelectorAll(TARGETS)] : [];
    const shut = (each) => each.matches("details:not([open]) button");
    return all.filter((each) => !shut(each)).map((each) => ({ key: keyOf(each), box: each.getBoundingClientRect(), path: pathOf(each), frame, asked }));
  });
}

// The screen has just been replaced: after this phone's tap if `mine`, and because somebody else
// changed the game if `overtaken`.
function leave(screen) {
  const at = performance.now();
  const stayed = (now) => screen.spots.some(({ key, box }) => key === now.key && Math.hypot(box.x - now.box.x, box.y - now.box.y) < 2);
  const moved = new Set(spots().filter((now) => !stayed(now)).map((now) => now.key));
  screens = [...screens.filter((each) => at - each.at < 2 * AIM_MS), { ...screen, moved, at }];
  if (screen.mine && taken) taken.answered ??= at;
}

function take(touch, target) {
  taken = { ...touch, box: target?.getBoundingClientRect() };
}

const under = (touch, screen) => screen.spots.filter(({ box, frame }) => inside(touch, box) && inside(touch, frame));

// The second half of a double tap, however slow.
function repeated(touch, waiting) {
  if (!taken) return false;
  const near = Math.hypot(touch.x - taken.x, touch.y - taken.y) < WOBBLE || (taken.box && inside(touch, taken.box));
  return near && (waiting || touch.at - (taken.answered ?? taken.at) < AIM_MS);
}

// What the touch was aimed at, if somebody else has changed the game since. An answer to a question
// that their entry left as it was, such as one's own starting hand, still counts.
function overtaken(touch) {
  for (const screen of screens.filter((each) => each.overtaken && touch.at - each.at < AIM_MS)) {
    const there = under(touch, screen);
    const spot = there.find(({ key }) => key === touch.key) ?? there.pop();
    if (spot && (screen.asks || !spot.asked || spot.key !== touch.key)) return { path: spot.path, revision: screen.revision };
  }
  return null;
}

// Whether its target has only just come there.
function displaced(touch) {
  return screens.some((screen) => {
    const there = under(touch, screen);
    if (!screen.moved.has(touch.key) || there.some(({ key }) => key === touch.key)) return false;
    return touch.at - screen.at < (there.length && !screen.mine ? AIM_MS : REACTION_MS);
  });
}
