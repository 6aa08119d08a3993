// What Safari needs that other browsers do not. On an iPad, every browser is Safari underneath.

import { save, share } from "./giving.js";

export const isSafari = "standalone" in navigator;
const isHomeScreenApp = navigator.standalone;

// Otherwise an iPad in silent mode plays no speech.
export function setAudioSession({ microphone }) {
  if (navigator.audioSession) navigator.audioSession.type = microphone ? "play-and-record" : "playback";
}

// It forgets its answer after a minute without the camera, and would ask again at each showdown.
export function adviseOnTheCamera() {
  const way = isHomeScreenApp
    ? "open this table in Safari itself, tap the button at the left of the address"
    : "tap the button at the left of the address";
  adviseOnce("camera", `To stop being asked about the camera, ${way}, then Website Settings, Camera and Allow.`);
}

// A Home Screen app is given its wake lock and sleeps all the same, until iPadOS 18.4, which also brought `Iterator`.
export function adviseOnSleep() {
  if (navigator.maxTouchPoints && (!navigator.wakeLock || (isHomeScreenApp && !window.Iterator))) {
    adviseOnce("sleep", "This page cannot keep the iPad awake. In Settings, Display & Brightness, set Auto-Lock to Never.");
  }
}

// The file has come too late for the tap that asked for it, so it needs another. A Home Screen app has no downloads.
export function offerToSave(file) {
  showCard("file", `${file.name} is ready.`, "Save it", () => (isHomeScreenApp ? share : save)(file));
}

function adviseOnce(topic, text) {
  if (isSafari && !storage()?.getItem(topic)) showCard(topic, text, "OK", () => storage()?.setItem(topic, "read"));
}

// With cookies blocked, even to look is an error.
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

// It stays until its button is pressed, and play goes on around it.
function showCard(topic, text, label, act) {
  document.getElementById(`about-${topic}`)?.remove();
  const make = (tag, more) => Object.assign(document.createElement(tag), more);
  const card = make("div", { id: `about-${topic}` });
  const onclick = () => {
    card.remove();
    act();
  };
  card.append(make("p", { textContent: text }), make("button", { textContent: label, onclick }));
  document.getElementById("cards").append(card);
}
