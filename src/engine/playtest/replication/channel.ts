import { attached } from "../../registry.js";
import type { StudioProcess, World } from "../../world.js";

type Direction = "Inbound" | "Outbound";

/** NetworkSettings by property. They belong to a process, so a solo test shares the editor's. */
export const networkSettingsOf: (process: StudioProcess) => Map<string, number> = attached(
  (_: StudioProcess) => new Map(),
);

/** Sums of frame lengths are not exact. */
const TIME_TOLERANCE = 1e-6;

/** One direction of a client's connection. What is sent arrives in order, at the start of one of the receiver's frames. */
export class Channel {
  readonly #packets: { due: number; arrive(): void }[] = [];

  constructor(
    private readonly client: World,
    private readonly receiver: World,
    private readonly direction: Direction,
  ) {}

  get delaySeconds(): number {
    return this.#setting("MinDelayMs") / 1000;
  }

  /** For a message that is not sent again. */
  losesPacket(): boolean {
    const percent = this.#setting("LossPercent");
    return percent > 0 && this.client.gameRealm.random() * 100 < percent;
  }

  send(arrive: () => void): void {
    const jitterMs = this.#setting("JitterMs");
    const jitter = jitterMs === 0 ? 0 : (this.client.gameRealm.random() * jitterMs) / 1000;
    this.#packets.push({ due: this.client.gameRealm.clock.elapsed() + this.delaySeconds + jitter, arrive });
  }

  receive(now: number = this.client.gameRealm.clock.elapsed()): void {
    const packets = this.#packets;
    if (packets.length === 0) return;
    const late = packets.findIndex(({ due }) => due > now + TIME_TOLERANCE);
    for (const { arrive } of packets.splice(0, late < 0 ? packets.length : late)) arrive();
    this.receiver.scheduler.runDeferred();
  }

  #setting(suffix: string): number {
    const name = `${this.direction}Network${suffix}`;
    const { process, playtest } = this.client;
    const own = networkSettingsOf(process).get(name);
    return own ?? (playtest && networkSettingsOf(playtest.edit.process).get(name)) ?? 0;
  }
}
