import type { RelayMessage } from "../../core/link-protocol.js";
import { Channel } from "./channel.js";

/** A channel to a playtest's DataModel that has no socket, carried by its editor's link. */
class RelayChannel extends Channel {
  readonly transport = "relay";

  constructor(
    readonly send: (text: string) => void,
    protected readonly release: () => void,
  ) {
    super();
  }

  receive(text: string): void {
    this.deliver(text);
  }
}

/** The channels that one editor carries. */
export class Tunnels {
  readonly #channels = new Map<string, RelayChannel>();

  constructor(
    private readonly send: (message: RelayMessage) => void,
    private readonly greet: (channel: Channel) => void,
  ) {}

  receive({ tunnel, text }: RelayMessage): void {
    if (text === undefined) this.#channels.get(tunnel)?.close();
    else (this.#channels.get(tunnel) ?? this.#open(tunnel)).receive(text);
  }

  closeAll(): void {
    for (const channel of this.#channels.values()) channel.close();
  }

  #open(tunnel: string): RelayChannel {
    const channel = new RelayChannel(
      (text) => this.send({ type: "relay", tunnel, text }),
      () => {
        this.#channels.delete(tunnel);
        this.send({ type: "relay", tunnel });
      },
    );
    this.#channels.set(tunnel, channel);
    this.greet(channel);
    return channel;
  }
}
