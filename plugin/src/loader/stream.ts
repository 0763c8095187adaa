import type { Frame, HubMessage, PluginMessage } from "../../../src/core/link-protocol";
import type { Channel } from "./channel";
import { HttpService } from "./services";

/**
 * Numbers messages and keeps them until the hub has them, so that each arrives once and in order however often the
 * channel under it is replaced. This is what replays results, and what keeps a call from running twice.
 */
export class Stream {
  received = 0;
  channel?: Channel;
  private sent = 0;
  private acknowledged = 0;
  private readonly unacknowledged = new Map<number, string>();

  constructor(readonly id: string) {}

  /** How many messages the hub has yet to acknowledge. */
  backlog(): number {
    return this.sent - this.acknowledged;
  }

  /** Carries on over a new channel, after the last message that the hub has. */
  resume(channel: Channel, acknowledged: number): void {
    this.channel = channel;
    this.acknowledge(acknowledged);
    for (const count of $range(this.acknowledged + 1, this.sent)) {
      this.write(count, this.unacknowledged.get(count) as string);
    }
  }

  sendJson(json: string): void {
    this.sent++;
    this.unacknowledged.set(this.sent, json);
    this.write(this.sent, json);
  }

  send(message: PluginMessage): void {
    const json = HttpService.JSONEncode(message);
    if (message.type === "pong") this.write(this.sent, json);
    else this.sendJson(json);
  }

  /** The message in a frame. Throws when one before it was lost, since a new channel is what replays it. */
  read(text: string): HubMessage {
    const [sent, acknowledged, message] = HttpService.JSONDecode(text) as Frame<HubMessage>;
    if (sent !== this.received + (message.type === "ping" ? 0 : 1)) error("a message was lost", 0);
    this.received = sent;
    this.acknowledge(acknowledged);
    return message;
  }

  private write(count: number, json: string): void {
    this.channel?.send(`[${count},${this.received},${json}]`);
  }

  private acknowledge(count: number): void {
    while (this.acknowledged < count) {
      this.acknowledged++;
      this.unacknowledged.delete(this.acknowledged);
    }
  }
}
