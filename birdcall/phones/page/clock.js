// Numbers the microphone's samples. Only the page can tell lost sound from a slow network.

const SAMPLES_A_MS = 16;
const CHECK_MS = 600;
const LEAST_LOSS = 40 * SAMPLES_A_MS;

export class SampleClock {
  #next = null;
  // How late pieces have come, at the least. A busy page catches up, but a loss delays them all.
  #ever = 0;
  #lately = 0;
  #sinceMs = null;

  /** The number of a piece's first sample. It skips those that an overloaded phone has lost. */
  number(length, nowMs) {
    const now = Math.round(nowMs * SAMPLES_A_MS);
    this.#next ??= now;
    this.#sinceMs ??= nowMs;
    this.#lately = Math.min(this.#lately, now - this.#next);
    this.#ever = Math.min(this.#ever, this.#lately);
    if (nowMs > this.#sinceMs + CHECK_MS) {
      if (this.#lately - this.#ever > LEAST_LOSS) this.#next += this.#lately - this.#ever;
      [this.#lately, this.#sinceMs] = [Number.POSITIVE_INFINITY, null];
    }
    this.#next += length;
    return this.#next - length;
  }
}
