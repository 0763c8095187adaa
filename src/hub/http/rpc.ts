import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { EXIT_CODES, messageOf, StudlinkError } from "../../core/errors.js";
import { MAX_MESSAGE_BYTES } from "../../core/hub-protocol.js";
import { hasBearerToken } from "../../core/loopback.js";
import { loadHttpToken } from "../../host/secret.js";
import { HubCaller, passingCaller } from "../caller.js";
import { answerCall } from "../calls/pipeline.js";
import type { Hub } from "../hub.js";

export const RPC_PATH = "/v1/rpc";

/** `POST {method, params}`, for curl and other languages. Each request stands alone, like a command in a shell. */
export async function answerRpc(hub: Hub, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const send = (status: number, body: object): void =>
    void response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  const refuse = (status: number, error: StudlinkError): void => send(status, { ok: false, error });
  const controller = new AbortController();
  response.on("close", () => controller.abort());
  try {
    if (!hasBearerToken(request, loadHttpToken())) {
      const hint = "Send `Authorization: Bearer TOKEN`; `studlink hub token` prints it.";
      return refuse(401, new StudlinkError("refused", "The token is missing or wrong.", { hint }));
    }
    if (request.method !== "POST") return refuse(405, new StudlinkError("bad_input", `${RPC_PATH} takes POST.`));
    if (!(Number(request.headers["content-length"]) <= MAX_MESSAGE_BYTES)) {
      const message = `The request needs a Content-Length of at most ${MAX_MESSAGE_BYTES} bytes.`;
      return refuse(413, new StudlinkError("too_large", message));
    }
    const { method, params } = parseBody(await text(request));
    const call = { name: method, args: params, want: "result" } as const;
    const { result, failed, place } = await answerCall(
      call,
      new HubCaller(hub, passingCaller("http")),
      controller,
      () => {},
    );
    const error = failed ? new StudlinkError("failed", `${method} ran and failed; its result says why.`) : undefined;
    send(200, { ok: !failed, result, error, place });
  } catch (thrown) {
    const error = StudlinkError.from(thrown);
    refuse(EXIT_CODES[error.code] === 2 ? 400 : 200, error);
  }
}

function parseBody(body: string): { method: string; params?: unknown } {
  const hint = 'Send {"method":"instance_get","params":{"target":"Workspace"}}.';
  try {
    const parsed = JSON.parse(body);
    if (typeof parsed?.method === "string") return parsed;
  } catch (error) {
    throw new StudlinkError("bad_input", `The body is not JSON: ${messageOf(error)}`, { hint });
  }
  throw new StudlinkError("bad_input", "The body names no method.", { hint });
}
