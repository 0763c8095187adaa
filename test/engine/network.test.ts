import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, it } from "vitest";
import { WebSocketServer } from "ws";
import { runAsPlugin } from "./run-as-plugin.js";

async function startEchoServer() {
  const seen = { connections: 0 };
  const server = createServer(async (request, response) => {
    response.statusCode = request.url === "/missing" ? 404 : 200;
    response.end(`${request.method} ${await text(request)}`);
  });
  server.on("connection", () => seen.connections++);
  const sockets = new WebSocketServer({ server });
  sockets.on("connection", (socket) => socket.on("message", (data) => socket.send(`echo ${data}`)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => void server.close().closeAllConnections());
  return { port: (server.address() as AddressInfo).port, seen };
}

const allowed = await startEchoServer();
const other = await startEchoServer();

function run(source: string, fps?: number) {
  const prelude = `local Http = game:GetService("HttpService")
    local function open(port) return Http:CreateWebStreamClient(Enum.WebStreamClientType.WebSocket, { Url = "ws://127.0.0.1:" .. port }) end`;
  return runAsPlugin(`${prelude} ${source}`, { network: { port: allowed.port }, fps });
}

describe("HttpService", () => {
  it("makes requests, and refuses those that Studio refuses", async () => {
    const { output } = await run(`local url = "http://localhost:${allowed.port}"
      print(Http:RequestAsync({ Url = url, Method = "POST", Body = "é" }).Body)
      print(Http:RequestAsync({ Url = url .. "/missing" }).Success)
      print(pcall(Http.RequestAsync, Http, { Url = url, Headers = { ["User-Agent"] = "me" } }))
      print(pcall(Http.RequestAsync, Http, { Url = url, Body = "text" }))`);
    expect(output).toEqual([
      "POST é",
      "false",
      'false Header "User-Agent" is not allowed!',
      "false A GET request cannot have a body",
    ]);
  });

  it.each([undefined, 60])("talks over a WebSocket (fps: %s)", async (fps) => {
    const source = `local client = open(${allowed.port}) client:Send("early")
      print((client.Opened:Wait())) print(client.MessageReceived:Wait())
      client:Close() print(client.ConnectionState)`;
    expect((await run(source, fps)).output).toEqual(["101", "echo early", "Enum.WebStreamClientState.Closed"]);
  });

  it("allows six open clients", async () => {
    const { output } = await run(`local last for _ = 1, 6 do last = open(${allowed.port}) end
      print(pcall(open, ${allowed.port})) last:Close() print((pcall(open, ${allowed.port})))`);
    expect(output).toEqual(["false Too many WebStreamClients active", "true"]);
  });

  it("reaches no port but the allowed one", async () => {
    const { output } = await run(`print(pcall(open, ${other.port}))
      print(pcall(Http.GetAsync, Http, "http://127.0.0.1:${other.port}"))`);
    expect(output).toEqual([expect.stringContaining("may not reach"), expect.stringContaining("may not reach")]);
    expect(other.seen.connections).toBe(0);
  });
});
