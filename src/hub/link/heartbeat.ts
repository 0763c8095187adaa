const INTERVAL_MS = 2000;
const CLOCK_SAMPLES = 4;

interface OpenPing {
  sentAt: number;
  settle(answered: boolean): void;
}

/** Pings one plugin, and so knows whether it answers, how fast, and what its clock shows. */
export class Heartbeat {
  isStalled = false;
  pingMs?: number;
  readonly #sendPing: (id: number) => void;
  readonly #timer: NodeJS.Timeout = setInterval(() => this.ping(INTERVAL_MS), INTERVAL_MS).unref();
  readonly #open = new Map<number, OpenPing>();
  #clockOffsets: number[] = [];
  #lastId = 0;

  constructor(sendPing: (id: number) => void) {
    this.#sendPing = sendPing;
  }

  ping(timeoutMs: number): Promise<boolean> {
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      const settle = (answered: boolean): void => {
        if (!this.#open.delete(id)) return;
        clearTimeout(timer);
        this.isStalled = !answered;
        resolve(answered);
      };
      const timer = setTimeout(() => setImmediate(settle, false), timeoutMs);
      this.#open.set(id, { sentAt: performance.now(), settle });
      this.#sendPing(id);
    });
  }

  onPong(id: number, pluginClock: number): void {
    this.#sampleClock(pluginClock);
    const answered = this.#open.get(id);
    if (answered) this.pingMs = Math.round(performance.now() - answered.sentAt);
    for (const [openId, ping] of this.#open) if (openId <= id) ping.settle(true);
  }

  /** A new channel may lead to a new process, with another clock. */
  restart(pluginClock: number): void {
    this.#clockOffsets = [];
    this.#sampleClock(pluginClock);
    for (const ping of this.#open.values()) ping.settle(true);
    this.isStalled = false;
  }

  /** Never later than the true reading, since every sample was late by its time in transit. */
  pluginTime(time: number): number {
    return (performance.now() + time - Date.now()) / 1000 + Math.max(...this.#clockOffsets);
  }

  stop(): void {
    clearInterval(this.#timer);
    for (const ping of this.#open.values()) ping.settle(false);
  }

  #sampleClock(pluginClock: number): void {
    this.#clockOffsets = [pluginClock - performance.now() / 1000, ...this.#clockOffsets].slice(0, CLOCK_SAMPLES);
  }
}
