import { Channel } from "./channel";
import { HttpService } from "./services";

export class SocketChannel extends Channel {
  readonly transport = "websocket";
  private client?: WebStreamClient;
  private signals: RBXScriptConnection[] = [];

  open(firstMessage: string): void {
    const [created, result] = pcall(() =>
      HttpService.CreateWebStreamClient(Enum.WebStreamClientType.WebSocket, { Url: this.url("ws") }),
    );
    if (!created) {
      this.close(tostring(result));
      return;
    }
    this.client = result;
    this.signals = [
      result.Opened.Connect(() => this.send(firstMessage)),
      result.MessageReceived.Connect((text) => this.deliver(text)),
      result.Error.Connect((_status, message) => this.close(message)),
      result.Closed.Connect(() => this.close("the socket closed")),
    ];
  }

  send(text: string): void {
    const [sent, problem] = pcall(() => this.client?.Send(text));
    if (!sent) this.close(tostring(problem));
  }

  /** Studio has six sockets for all plugins, and one that is never closed stays taken until it restarts. */
  protected release(): void {
    for (const signal of this.signals) signal.Disconnect();
    pcall(() => this.client?.Close());
    this.client = undefined;
  }
}
