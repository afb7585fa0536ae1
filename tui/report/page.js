
// Shows one moment at a time. Without this, the page lists them all in order.
"use strict";
const game = document.getElementById("game");
const moments = [...game.querySelectorAll(".moment")];
const columns = [...game.querySelectorAll(".column")];
const [previous, mistake, next] = game.querySelectorAll("nav button");
let at = 0;

function show(place, reveal) {
  at = Math.min(Math.max(place, 0), moments.length - 1);
  for (const list of [moments, columns]) list.forEach((each, index) => each.classList.toggle("here", index === at));
  moments[at].querySelector("details").open = true;
  const map = moments[at].querySelector(".map");
  map.scrollLeft = map.dataset.focus * map.scrollWidth - map.clientWidth / 2;
  previous.disabled = at === 0;
  next.disabled = at === moments.length - 1;
  if (reveal) game.scrollIntoView();
}

function nextMistake() {
  const places = moments.flatMap((each, place) => (each.matches(".flagged") ? [place] : []));
  if (places.length) show(places.find((place) => place > at) ?? places[0], true);
}

if (moments.length) {
  document.body.classList.add("stepping");
  mistake.disabled = !game.querySelector(".flagged");
  previous.onclick = () => show(at - 1, true);
  next.onclick = () => show(at + 1, true);
  mistake.onclick = nextMistake;
  const placeOf = (hash) => moments.findIndex((each) => `#${each.id}` === hash);
  document.addEventListener("click", (event) => {
    const place = placeOf(event.target.closest("a")?.getAttribute("href"));
    if (place < 0) return;
    event.preventDefault();
    show(place, true);
  });
  document.addEventListener("keydown", (event) => {
    const button = { ArrowLeft: previous, ArrowRight: next, n: mistake }[event.key];
    if (button && !(event.altKey || event.ctrlKey || event.metaKey)) button.click();
  });
  show(placeOf(location.hash), placeOf(location.hash) >= 0);
}
