// Keeps the page connected to its table, and says so plainly when it is not.

import { audio, hush, lend, pause, say } from "./devices.js";
import { copy, save, share } from "./giving.js";
import { forgetFingers, listen, painted } from "./input.js";
import { Link, randomName } from "./link.js";
import { forgetImages } from "./marks.js";
import { fit, overlay, paint, shown } from "./picture.js";
import { adviseOnSleep, isSafari, offerToSave } from "./safari.js";

const RETRY_MS = 400;
const TOAST_MS = 4000;
const LOST = "The connection to the table is lost. Reconnecting… Taps do nothing until it is back.";
const DISPLACED = "Another screen has taken over this table.";
const LOCKED_OUT = "This address no longer works. Scan the table's code again.";

const [cover, trouble, reclaim, toast, blocked, file] = ["cover", "trouble", "reclaim", "toast", "blocked", "file"].map(
  (id) => document.getElementById(id),
);
const page = randomName();
let toasting;
let toShare;
let wakeLock;
let unansweredTap = 0;
let speech = Promise.resolve();

const table = {
  link: null,
  tap({ key, accepts, shares, copies }, frame) {
    if (accepts !== undefined) return Object.assign(file, { accept: accepts, value: "" }).click();
    if (shares) return share(new File([toShare], shares, { type: "image/png" }));
    if (copies) return tell(copy(copies) ? "Copied." : "This browser would not copy it.");
    this.link.send({ type: "Tap", frame, key });
    unansweredTap = this.link.sent;
    fillTheScreen();
  },
};

function shape() {
  const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  return { type: "Shape", width, height };
}

function tell(text) {
  Object.assign(toast, { textContent: text, hidden: false });
  clearTimeout(toasting);
  toasting = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

function coverWith(text) {
  if (trouble.textContent !== text) trouble.textContent = text;
  cover.hidden = !text;
  overlay.inert = Boolean(text);
  reclaim.hidden = text !== DISPLACED;
}

// Only a page that has just been opened, or whose button was pressed, takes the screen from another.
async function stayConnected() {
  let [takesOver, ending] = [true, null];
  coverWith("Connecting to the table…");
  while (!ending) {
    while (document.hidden) await pause(RETRY_MS);
    const link = new Link();
    const status = await link.run({ page, shape: shape(), takes_over: takesOver }, async (message, body) => {
      if (message.type === "Displaced") ending = DISPLACED;
      if (message.type === "Moved") history.replaceState(null, "", `../${message.secret}/`);
      await take(link, message, body);
    });
    takesOver &&= status !== 200;
    ending ??= { 404: LOCKED_OUT, 409: DISPLACED }[status];
    table.link = null;
    forgetFingers();
    forgetImages();
    inTurn(hush);
    lend({});
    coverWith(ending ?? LOST);
    if (!ending) await pause(RETRY_MS);
  }
}

async function take(link, message, body) {
  switch (message.type) {
    case "Update":
      await paint(message, body);
      if (!table.link) connected(link);
      if (shown.answered >= unansweredTap) unansweredTap = 0;
      return painted();
    case "Say":
      return inTurn(() => say(body, message.volume));
    case "Hush":
      return inTurn(hush);
    case "Lend":
      return lend(message, link, tell);
    case "Missed":
      return tell("The screen had changed, so that tap was not taken.");
    case "Picture":
      toShare = body;
      return;
    case "Download":
      download(link, message.name).catch(() => tell("The file did not arrive. Please try again."));
  }
}

// Speech keeps its own order, and no picture waits for a clip to be decoded.
function inTurn(step) {
  speech = speech.then(step).catch(console.error);
}

function connected(link) {
  table.link = link;
  coverWith("");
  if (unansweredTap) tell("The connection broke during your last tap. Check whether it was taken.");
  unansweredTap = 0;
  link.send(shape());
  reportSound();
  stayAwake();
}

function reportSound() {
  blocked.hidden = audio.state === "running";
  table.link?.send({ type: "Sound", allowed: blocked.hidden });
}

function unlock() {
  if (audio.state !== "running") audio.resume();
  stayAwake();
}

async function stayAwake() {
  if (wakeLock?.released !== false) wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

// In fullscreen, Safari takes a run of quick taps for a password being typed, and stops the page with an alert.
function fillTheScreen() {
  const isInToolbars = matchMedia("(pointer: coarse) and (display-mode: browser)").matches;
  if (isInToolbars && !isSafari && !document.fullscreenElement) {
    document.documentElement.requestFullscreen?.().catch(() => {});
  }
}

async function download(link, name) {
  const response = await link.post("download");
  if (!response.ok) throw new Error(response.statusText);
  const blob = await response.blob();
  (isSafari ? offerToSave : save)(new File([blob], name, { type: blob.type }));
}

async function upload() {
  const [chosen] = file.files;
  if (!chosen) return;
  // Android may have put the page to sleep while the file was being chosen.
  while (!table.link) await pause(RETRY_MS);
  const response = await table.link.post("upload", chosen, { name: chosen.name }).catch(() => null);
  if (!response?.ok) tell((await response?.text()) ?? "The file did not arrive. Please try again.");
}

listen(table);
// A browser allows sound, and Safari a wake lock, only in answer to a touch or a key.
for (const name of ["pointerup", "touchend", "keydown", "click"]) {
  addEventListener(name, unlock, true);
}
audio.addEventListener("statechange", reportSound);
document.addEventListener("visibilitychange", stayAwake);
addEventListener("offline", () => table.link?.end());
addEventListener("resize", () => {
  fit();
  table.link?.send(shape(), { movement: true });
});
file.addEventListener("change", upload);
reclaim.addEventListener("click", stayConnected);
adviseOnSleep();
stayConnected();
