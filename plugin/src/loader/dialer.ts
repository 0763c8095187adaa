import type { Channel } from "./channel";
import type { Prover, Settings } from "./config";
import { greet } from "./greeting";
import { PollChannel } from "./poll-channel";
import { SocketChannel } from "./socket-channel";

/** A channel to a hub that has proved the secret, and the proof that the plugin owes it. */
export interface Greeted {
  channel: Channel;
  proof: string;
}

/** Short where another program may be sitting silently on the port. */
const SCANNING_TIMEOUT = 1;
const PATIENT_TIMEOUT = 10;
const FIRST_HTTP_PAUSE = 2;
const LONGEST_HTTP_PAUSE = 8;

/** Finds the hub among its ports, by WebSocket where that works and by polling otherwise. */
export class Dialer {
  /** Why the last search failed, or had to settle for polling. */
  cause?: string;
  private lastPort: number;
  private searches = 0;
  private httpPause = 0;
  private httpPausedUntil = 0;
  private httpCause = "";
  /** The channel that was opened last, whose handshake may still be under way. */
  private newest?: Channel;
  private isStopped = false;

  constructor(
    private readonly settings: Settings,
    private readonly prove: Prover,
  ) {
    this.lastPort = settings.port;
  }

  /**
   * The hub passes over a port only when it is taken, so a search ends at the first free one. Since the taker may
   * have left since, each search also tries one of the ports beyond. Yields.
   */
  search(): Greeted | undefined {
    const { port: firstPort, portCount } = this.settings;
    const ports = [this.lastPort];
    for (const port of $range(firstPort, firstPort + portCount - 1)) if (port !== this.lastPort) ports.push(port);
    this.searches++;
    let cause: string | undefined;
    for (let index = 0; index < ports.size(); index++) {
      const port = ports[index];
      const outcome = this.tryPort(port);
      if (typeIs(outcome, "table")) return outcome;
      const isFree = outcome.find("ConnectFail", 1, true)[0] !== undefined;
      if (!isFree) cause ??= `Port ${port}: ${outcome}`;
      else if (index > 0 || port === firstPort) {
        const beyond = ports.size() - index - 1;
        const last = beyond > 0 ? this.tryPort(ports[index + 1 + ((this.searches - 1) % beyond)]) : undefined;
        if (typeIs(last, "table")) return last;
        break;
      }
    }
    this.cause = cause ?? "No hub is running. One starts with the first MCP client or studlink command.";
    return undefined;
  }

  /** The hub by WebSocket, or the cause of the failure. Yields. */
  trySocket(port: number): Greeted | string {
    return this.tryChannel(new SocketChannel(port));
  }

  noteLoss(channel: Channel): void {
    this.cause = channel.closedBecause;
    if (channel.transport === "poll") this.noteHttpOutcome(this.cause ?? "");
  }

  stop(): void {
    this.isStopped = true;
    this.newest?.close("stopped");
  }

  /** Pauses HTTP requests, for longer each time, while Studio refuses them for their rate. */
  private noteHttpOutcome(cause: string): void {
    if (cause.find("exceeded limit", 1, true)[0] === undefined) {
      this.httpPause = 0;
      return;
    }
    if (this.httpPause === 0) warn(`Studlink: Studio refuses HTTP requests for now, so the link is paused: ${cause}`);
    this.httpPause = math.clamp(this.httpPause * 2, FIRST_HTTP_PAUSE, LONGEST_HTTP_PAUSE);
    this.httpPausedUntil = os.clock() + this.httpPause;
    this.httpCause = cause;
  }

  private tryPort(port: number): Greeted | string {
    const bySocket = this.trySocket(port);
    if (typeIs(bySocket, "table")) return bySocket;
    if (os.clock() < this.httpPausedUntil) return this.httpCause;
    const byPoll = this.tryChannel(new PollChannel(port, this.prove));
    if (typeIs(byPoll, "table")) this.cause = `No WebSocket: ${bySocket}`;
    else this.noteHttpOutcome(byPoll);
    return byPoll;
  }

  private tryChannel(channel: SocketChannel | PollChannel): Greeted | string {
    if (this.isStopped) return "stopped";
    this.newest = channel;
    // Now and then a search waits longer, for a computer so busy that even the hub is slow.
    const isPatient = this.settings.portCount === 1 || this.searches % 8 === 0;
    const proof = greet(channel, this.settings, this.prove, isPatient ? PATIENT_TIMEOUT : SCANNING_TIMEOUT);
    if (proof === undefined) return channel.closedBecause ?? "no answer";
    this.lastPort = channel.port;
    this.cause = undefined;
    return { channel, proof };
  }
}
