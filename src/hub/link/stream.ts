import type { Frame, PluginMessage } from "../../core/link-protocol.js";
import { newNonce } from "../../core/proof.js";
import type { Channel } from "./channel.js";

/**
 * Numbers messages and keeps them until the plugin has them, so that each arrives once and in order however often
 * the channel under it is replaced.
 */
export class Stream {
  readonly id: string = newNonce();
  received = 0;
  channel?: Channel;
  #sent = 0;
  readonly #unacknowledged = new Map<number, string>();

  /** Carries on over a new channel, after the last message that the plugin has. */
  resume(channel: Channel, acknowledged: number): void {
    this.channel = channel;
    this.#acknowledge(acknowledged);
    for (const [number, json] of this.#unacknowledged) this.#write(number, json);
  }

  send(json: string): void {
    this.#unacknowledged.set(++this.#sent, json);
    this.#write(this.#sent, json);
  }

  /** For a message that is not worth sending again. */
  sendUnnumbered(json: string): void {
    this.#write(this.#sent, json);
  }

  /** The message in a frame. Throws when one before it was lost, since a new channel is what replays it. */
  read(text: string): PluginMessage {
    const [sent, acknowledged, message] = JSON.parse(text) as Frame<PluginMessage>;
    const isNumbered = message.type !== "pong";
    if (sent !== this.received + Number(isNumbered)) throw new Error("A message was lost.");
    this.received = sent;
    this.#acknowledge(acknowledged);
    return message;
  }

  #write(number: number, json: string): void {
    this.channel?.send(`[${number},${this.received},${json}]`);
  }

  #acknowledge(count: number): void {
    for (let number = this.#sent - this.#unacknowledged.size + 1; number <= count; number++) {
      if (!this.#unacknowledged.delete(number)) break;
    }
  }
}
