// Says the lines that the laptop sends to the one phone that speaks, each of them once.
"use strict";

const spokenLines = () => [...document.querySelectorAll("#speech [data-line]")];
const said = new Set(spokenLines().map((line) => line.dataset.line)); // a reload repeats nothing
let voiceIsAwake = false;

// A voice that is not the device's own would send the text to its maker.
function say(text) {
  const voices = speechSynthesis.getVoices();
  const own = voices.filter((voice) => voice.localService);
  const english = own.filter((voice) => voice.lang.startsWith("en"));
  const voice = english.find((each) => each.default) ?? english.find((each) => each.lang === navigator.language) ?? english[0] ?? own[0];
  if (voices.length && !voice) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }, voice && { voice }));
}

function speakNews() {
  const lines = spokenLines();
  if (!window.speechSynthesis) return lines.length && !said.size && said.add("") && miss({ y: 160 }, "This browser cannot speak");
  if (!lines.length && said.delete("on")) speechSynthesis.cancel();
  for (const line of lines.filter((each) => !said.has(each.dataset.line))) {
    said.add(line.dataset.line);
    say(line.textContent);
  }
}

// A browser speaks only after a page has first spoken during a touch.
function wakeVoice(target) {
  const wanted = spokenLines().length || target?.dataset.path === '["speak"]';
  if (voiceIsAwake || !wanted || !window.speechSynthesis) return;
  voiceIsAwake = true;
  say("");
}
