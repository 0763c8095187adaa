import { Channel } from "./channel";
import type { Prover } from "./config";
import { awaitRequestTurn } from "./request-budget";
import { HttpService, newId } from "./services";

const SIGNATURE_LENGTH = 64;
/** Small messages share a request up to this size. */
const BATCH_BYTES = 1_000_000;

export const UNPROVEN = "it does not hold this plugin's secret. If it is Studlink, run `studlink install`";

/** The fallback transport: one request at a time posts messages, a line each, and one waits for the hub's. */
export class PollChannel extends Channel {
  readonly transport = "poll";
  private readonly token: string = newId();
  private outbox: string[] = [];
  private isSending = false;

  constructor(
    port: number,
    private readonly prove: Prover,
  ) {
    super(port);
  }

  open(firstMessage: string): void {
    task.spawn(() => {
      awaitRequestTurn();
      if (this.post("open", firstMessage) !== undefined) this.keepPolling();
    });
  }

  send(text: string): void {
    this.outbox.push(text);
    if (this.isSending) return;
    this.isSending = true;
    task.defer(() => {
      while (!this.outbox.isEmpty() && this.closedBecause === undefined) {
        awaitRequestTurn();
        this.post("send", this.takeBatch());
      }
      this.isSending = false;
    });
  }

  /** What is still queued may be a goodbye. If it is lost, the hub finds out by itself. */
  protected release(): void {
    if (this.outbox.isEmpty()) return;
    const request = this.request("send", this.takeBatch());
    task.spawn(() => pcall(() => HttpService.RequestAsync(request)));
  }

  private keepPolling(): void {
    for (let answers = 1; this.closedBecause === undefined; answers++) {
      awaitRequestTurn();
      const answer = this.post("poll", "");
      if (answer === undefined) return;
      const body = answer.sub(SIGNATURE_LENGTH + 1);
      if (answer.sub(1, SIGNATURE_LENGTH) !== this.prove(["poll", this.token, answers, body])) this.close(UNPROVEN);
      else if (body !== "") for (const line of body.split("\n")) this.deliver(line);
    }
  }

  private takeBatch(): string {
    const batch: string[] = [];
    const rest: string[] = [];
    let bytes = 0;
    for (const text of this.outbox) {
      (bytes < BATCH_BYTES ? batch : rest).push(text);
      bytes += text.size();
    }
    this.outbox = rest;
    return batch.join("\n");
  }

  private request(action: string, body: string): RequestAsyncRequest {
    return { Url: `${this.url("http")}/${action}/${this.token}`, Method: "POST", Body: body };
  }

  /** The answer's body. Any failure closes the channel: the next one replays what was lost. */
  private post(action: string, body: string): string | undefined {
    if (this.closedBecause !== undefined) return undefined;
    const [answered, response] = pcall(() => HttpService.RequestAsync(this.request(action, body)));
    if (answered && response.Success) return response.Body;
    this.close(answered ? `it answered HTTP ${response.StatusCode}` : tostring(response));
    return undefined;
  }
}
