import { StudlinkError } from "../core/errors.js";
import type { CallEvent, ChannelListener, ClientMessage, HubChannel, HubMessage } from "../core/hub-protocol.js";
import type { PlaceLabel } from "../core/places.js";

type WithoutId<Message> = Message extends unknown ? Omit<Message, "id"> : never;

export interface AskOptions {
  /** The longest to wait for a hub that has stopped answering. */
  patienceMs: number;
  signal?: AbortSignal;
  onEvent?(event: CallEvent): void;
}

interface PendingAsk {
  resolve(value: unknown): void;
  reject(error: Error): void;
  onEvent?(event: CallEvent): void;
}

/** The hub went away or fell silent with a request unanswered. */
export class HubLostError extends Error {}

/** Matches a hub's answers to requests, for as long as one channel lasts. */
export class HubConnection implements ChannelListener {
  isOpen = true;
  readonly #channel: HubChannel;
  readonly #pending = new Map<number, PendingAsk>();
  readonly #onBound?: (place: PlaceLabel | undefined) => void;
  #nextId = 1;

  constructor(open: (listener: ChannelListener) => HubChannel, onBound?: (place: PlaceLabel | undefined) => void) {
    this.#onBound = onBound;
    this.#channel = open(this);
  }

  async ask<Answer>(request: WithoutId<ClientMessage>, { patienceMs, signal, onEvent }: AskOptions): Promise<Answer> {
    if (signal?.aborted) throw new StudlinkError("cancelled", "The call was cancelled before it started.");
    const id = this.#nextId++;
    const cancel = (): void => this.#channel.send({ kind: "cancel", id });
    let timer: NodeJS.Timeout | undefined;
    signal?.addEventListener("abort", cancel);
    try {
      return await new Promise<Answer>((resolve, reject) => {
        this.#pending.set(id, {
          resolve: resolve as PendingAsk["resolve"],
          reject,
          onEvent: (event) => (event.kind === "open-ended" ? clearTimeout(timer) : onEvent?.(event)),
        });
        timer = setTimeout(
          () => reject(new StudlinkError("outcome_unknown", "The hub stopped answering.")),
          patienceMs,
        );
        this.#channel.send({ ...request, id });
      });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      this.#pending.delete(id);
    }
  }

  onMessage(message: HubMessage): void {
    if (message.kind === "bound") {
      this.#onBound?.(message.place);
      return;
    }
    const pending = this.#pending.get(message.id);
    if (message.kind === "answer") pending?.resolve(message.value);
    else if (message.kind === "error") pending?.reject(StudlinkError.fromData(message.error));
    else pending?.onEvent?.(message);
  }

  onClose(): void {
    this.isOpen = false;
    for (const pending of this.#pending.values()) pending.reject(new HubLostError());
  }

  async close(): Promise<void> {
    this.onClose();
    await this.#channel.close();
  }
}
