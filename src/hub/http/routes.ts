import type { IncomingMessage, Server } from "node:http";
import { CLIENT_PATH } from "../../core/hub-protocol.js";
import { isFromLocalProgram } from "../../core/loopback.js";
import type { Hub } from "../hub.js";
import { LINK_PATH } from "../link/server.js";
import { ClientSockets } from "./client-sockets.js";
import { answerRpc, RPC_PATH } from "./rpc.js";

function pathOf({ url = "" }: IncomingMessage): string {
  return url.split("?")[0];
}

/** Sends each request to its handler. Returns a function that drops every client's socket. */
export function serveRoutes(server: Server, hub: Hub): () => void {
  const clients = hub.isPrivate ? undefined : new ClientSockets(hub);
  server.on("request", (request, response) => {
    const path = pathOf(request);
    if (!isFromLocalProgram(request)) response.writeHead(403).end();
    else if (path.startsWith(LINK_PATH)) hub.link.handleRequest(request, response);
    else if (path === RPC_PATH && clients) void answerRpc(hub, request, response);
    else response.writeHead(404).end();
  });
  server.on("upgrade", (request, socket, head) => {
    const path = pathOf(request);
    const refuse = (status: string): void => void socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`);
    socket.on("error", () => socket.destroy());
    if (!isFromLocalProgram(request)) refuse("403 Forbidden");
    else if (path.startsWith(LINK_PATH)) hub.link.handleUpgrade(request, socket, head);
    else if (path === CLIENT_PATH && clients) clients.handleUpgrade(request, socket, head);
    else refuse("404 Not Found");
  });
  return () => clients?.closeAll();
}
