// The phone's microphone: open only while its guest wants it, a game needs it, and the page shows.

import { SampleClock } from "./clock.js";

// On Safari the first of these stands for all three. A browser may ignore any of them.
const UNTREATED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
const STALL_MS = 2000;

export class Microphone {
  /** "off", "asking", "on", or why it is not: "refused", "missing" or "interrupted". */
  state = "off";
  #wanted = false;
  #needed = false;
  #opening = null; // the parts of the latest try
  #stall = 0;

  /** `onSound` gets 16 kHz samples, and the number of the first on this page's clock. */
  constructor({ onState, onSound }) {
    Object.assign(this, { onState, onSound });
    document.addEventListener("visibilitychange", () => this.#wanted && this.#restart());
    // A browser may hold audio back until the next tap.
    addEventListener("click", () => this.state === "interrupted" && this.#restart(), true);
  }

  /** The guest's own choice. */
  want(wanted) {
    this.#wanted = wanted;
    this.#restart();
  }

  /** Whether this game has any use for it. */
  need(needed) {
    if (needed === this.#needed) return;
    this.#needed = needed;
    this.#restart();
  }

  /** Always afresh: after a phone call, Safari's old track looks live but stays silent. */
  async #restart() {
    this.#release();
    if (!this.#wanted || !this.#needed) return this.#become("off");
    if (document.hidden) return this.#become("interrupted");
    const parts = (this.#opening = {});
    this.#become("asking");
    try {
      await this.#open(parts);
    } catch (error) {
      if (parts !== this.#opening) return;
      this.#release();
      this.#wanted = false;
      this.#become(error.name === "NotAllowedError" ? "refused" : "missing");
    }
  }

  async #open(parts) {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: UNTREATED });
    const [track] = stream.getAudioTracks();
    if (parts !== this.#opening) return track.stop();
    // Made only now: capturing can change the hardware's rate, and lets Safari start with no tap.
    const context = new AudioContext();
    Object.assign(parts, { track, context });
    await context.audioWorklet.addModule("page/capture.js");
    if (parts !== this.#opening) return;
    const mono = { channelCount: 1, channelCountMode: "explicit" };
    parts.source = context.createMediaStreamSource(stream); // held, or it may be collected
    parts.capture = new AudioWorkletNode(context, "capture", mono);
    parts.source.connect(parts.capture).connect(context.destination); // which gets only silence
    parts.capture.port.onmessage = ({ data }) => this.#hear(parts, data);
    track.onmute = track.onended = () => this.#become("interrupted");
    track.onunmute = () => this.#restart();
    this.#expectSound();
  }

  #hear(parts, samples) {
    if (parts.track.muted || parts.track.readyState === "ended") return;
    if (this.state !== "on") parts.clock = new SampleClock();
    this.#expectSound();
    this.#become("on");
    this.onSound(samples, parts.clock.number(samples.length, performance.now()));
  }

  /** A context that is suspended or interrupted shows as no sound coming. */
  #expectSound() {
    clearTimeout(this.#stall);
    this.#stall = setTimeout(() => this.#become("interrupted"), STALL_MS);
  }

  #release() {
    const { track, context, capture } = this.#opening ?? {};
    this.#opening = null;
    clearTimeout(this.#stall);
    if (capture) capture.port.onmessage = null;
    track?.stop();
    context?.close();
  }

  #become(state) {
    const before = this.state;
    this.state = state;
    if (state !== before) this.onState(state, before);
  }
}
