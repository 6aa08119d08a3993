// The tablet's speaker, camera and microphone.

import { adviseOnTheCamera, setAudioSession } from "./safari.js";

const PICTURE_EVERY_MS = 100;
// A camera's first pictures are dark and out of focus.
const WARMING_MS = 300;
// Speech that would start later than this is stale.
const LATEST_SECONDS = 1;
const CAMERA = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } } };
// The dealer is told from the players by loudness, so the browser must not even it out. Safari stops doing so only
// when it is not cancelling echoes, and Android would also play speech as a phone call. The table knows its own voice.
const MICROPHONE = {
  audio: { channelCount: 1, echoCancellation: false, noiseSuppression: false, autoGainControl: false },
};

setAudioSession({});
export const audio = new AudioContext();
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

const playing = new Set();
let busyUntil = 0;

// Clips may come a little closer together than they were sent, so each waits for the last to end.
export async function say(mp3, volume) {
  if (audio.state !== "running") return;
  const source = new AudioBufferSourceNode(audio, { buffer: await audio.decodeAudioData(mp3.buffer) });
  if (busyUntil > audio.currentTime + LATEST_SECONDS) hush();
  const start = Math.max(busyUntil, audio.currentTime);
  busyUntil = start + source.buffer.duration;
  source.connect(new GainNode(audio, { gain: volume })).connect(audio.destination);
  source.onended = () => playing.delete(source);
  playing.add(source);
  source.start(start);
}

export function hush() {
  for (const source of playing) source.stop();
  playing.clear();
  busyUntil = 0;
}

const lent = new Map();

// Turn on the devices that are wanted, and turn off the rest.
export function lend(wanted, link, complain) {
  setAudioSession(wanted);
  for (const [name, use] of Object.entries({ camera: film, microphone: record })) {
    if (!wanted[name]) {
      lent.get(name)?.abort();
      lent.delete(name);
    } else if (!lent.has(name)) {
      lent.set(name, new AbortController());
      keepOn(name === "camera" ? CAMERA : MICROPHONE, use, link, lent.get(name).signal).catch(() =>
        complain(`The tablet's ${name} cannot be used. Allow it in the browser's settings for this page, and reload.`),
      );
    }
  }
}

// A tablet takes a device away when another app wants it, so it is asked for again.
async function keepOn(constraints, use, link, signal) {
  while (!signal.aborted) {
    const stream = await navigator.mediaDevices.getUserMedia(constraints);
    const [track] = stream.getTracks();
    try {
      await use(stream, link, () => !signal.aborted && track.readyState === "live");
    } finally {
      track.stop();
    }
    await pause(WARMING_MS);
  }
}

async function film(stream, link, isOn) {
  const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true, playsInline: true });
  const still = document.createElement("canvas");
  adviseOnTheCamera();
  try {
    await video.play();
    await pause(WARMING_MS);
    while (isOn()) {
      const next = pause(PICTURE_EVERY_MS);
      Object.assign(still, { width: video.videoWidth, height: video.videoHeight });
      still.getContext("2d").drawImage(video, 0, 0);
      const jpeg = await new Promise((done) => still.toBlob(done, "image/jpeg", 0.85));
      await link.post("camera", jpeg).catch(() => {});
      await next;
    }
  } finally {
    // WebKit hangs if a camera is stopped while a video still has it.
    video.srcObject = null;
  }
}

async function record(stream, link, isOn) {
  // The browser does the resampling, in a context that runs at the rate which the table wants.
  const context = new AudioContext({ sampleRate: 16000 });
  try {
    await context.audioWorklet.addModule("capture.js");
    const capture = new AudioWorkletNode(context, "capture");
    const pieces = [];
    capture.port.onmessage = ({ data }) => pieces.push(data);
    context.createMediaStreamSource(stream).connect(capture).connect(context.destination);
    // An empty piece tells the table that this sound does not carry on from the last.
    await link.deliver("microphone", new Blob());
    while (isOn()) {
      if (context.state !== "running") context.resume();
      await Promise.all([pause(100), pieces.length && link.deliver("microphone", new Blob(pieces.splice(0)))]);
    }
  } finally {
    context.close();
  }
}
