// The socket to the room. It comes back by itself after a sleep, a reload or lost Wi-Fi.

const SILENCE_MS = 12_000; // the server sends a pulse every five seconds
const RETRY_MS = [200, 1000, 2000, 3000];

export class Link {
  #socket = null;
  #timer = null;
  #failures = 0;
  #wanted = false;

  /** `greeting()` is the first message. `onStatus` gets "up", "down" or "gone". */
  constructor({ greeting, onMessage, onStatus }) {
    Object.assign(this, { greeting, onMessage, onStatus });
    // A socket that slept can look open for minutes after it died.
    const revive = () => this.#wanted && !document.hidden && this.open();
    document.addEventListener("visibilitychange", revive);
    addEventListener("online", revive);
  }

  open() {
    this.close();
    this.#wanted = true;
    const socket = new WebSocket(`ws${location.origin.slice(4)}${location.pathname}/socket`);
    socket.onopen = () => this.send(this.greeting());
    socket.onclose = () => this.#lost();
    socket.onmessage = ({ data }) => {
      this.#expectWord();
      const message = JSON.parse(data);
      if (message.token) {
        this.#failures = 0;
        this.onStatus("up");
      }
      this.onMessage(message);
    };
    this.#socket = socket;
    this.#expectWord();
  }

  close() {
    this.#wanted = false;
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** Whether it went. Nothing is kept for later, when it would be stale. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #expectWord() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
  }

  #lost() {
    this.close();
    this.#wanted = true;
    this.onStatus("down");
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#timer = setTimeout(async () => {
      if (this.#failures > 1 && (await roomIsGone())) {
        this.close();
        this.onStatus("gone");
      } else if (this.#wanted && !this.#socket) this.open();
    }, wait);
  }
}

/** A socket does not say why it was refused, but a plain request does. */
export async function roomIsGone() {
  const asking = fetch(location.pathname, { method: "HEAD", signal: AbortSignal.timeout(3000) });
  return (await asking.catch(() => null))?.status === 404;
}
