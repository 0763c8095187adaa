import type { Transport } from "../../../src/core/link-protocol";
import { Waiter } from "./timers";

/** An ordered pipe of text messages to one port, which may break at any time. */
export abstract class Channel {
  abstract readonly transport: Transport;
  /** Why the channel is closed, once it is. */
  closedBecause?: string;
  private readonly inbox: string[] = [];
  private readonly waiter: Waiter = new Waiter();
  private listener?: (text: string) => void;
  private onClose?: () => void;

  constructor(readonly port: number) {}

  abstract send(text: string): void;
  protected abstract release(): void;

  url(scheme: string): string {
    return `${scheme}://127.0.0.1:${this.port}/v1/plugin`;
  }

  /** Yields for the next message. Closes the channel if none comes in time. */
  receive(timeoutSeconds: number): string | undefined {
    if (this.inbox.isEmpty() && this.closedBecause === undefined) this.waiter.wait(timeoutSeconds);
    const text = this.inbox.shift();
    if (text === undefined) this.close("no answer");
    return text;
  }

  /** From now on, messages go to the listener. */
  listen(listener: (text: string) => void, onClose: () => void): void {
    this.listener = listener;
    this.onClose = onClose;
    if (this.closedBecause !== undefined) onClose();
    for (const text of this.inbox) this.deliver(text);
    this.inbox.clear();
  }

  close(cause: string): void {
    if (this.closedBecause !== undefined) return;
    this.closedBecause = cause;
    this.release();
    this.waiter.wake();
    this.onClose?.();
  }

  protected deliver(text: string): void {
    if (this.closedBecause !== undefined) return;
    if (this.listener) {
      const [handled, problem] = pcall(this.listener, text);
      if (!handled) this.close(tostring(problem));
    } else {
      this.inbox.push(text);
      this.waiter.wake();
    }
  }
}
