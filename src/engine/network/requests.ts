import { type IncomingMessage, request as send } from "node:http";
import { buffer } from "node:stream/consumers";
import { bytesOfString } from "../../core/values.js";
import type { Request } from "./access.js";

const DEFAULT_TIMEOUT_SECONDS = 30;

export interface Response {
  Success: boolean;
  StatusCode: number;
  StatusMessage: string;
  Headers: Record<string, string>;
  Body: Uint8Array;
}

export function transportError(error: unknown): Error {
  const { code } = error as NodeJS.ErrnoException;
  const reasons: Record<string, string> = { ECONNREFUSED: "ConnectFail", ABORT_ERR: "Timedout" };
  return new Error(`HttpError: ${reasons[code ?? ""] ?? "NetFail"}`);
}

/** Resolves when the headers have arrived. Redirects are not followed, since they could lead off this computer. */
export function openRequest(
  { url, address, method, headers, body }: Request,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    send(url, { hostname: address, method, headers: { ...headers, Host: url.host }, signal }, resolve)
      .on("error", reject)
      .end(body === undefined ? undefined : bytesOfString(body));
  });
}

export async function exchange(request: Request, timeoutSeconds: number = DEFAULT_TIMEOUT_SECONDS): Promise<Response> {
  const signal = AbortSignal.timeout(Math.ceil(Math.min(timeoutSeconds, DEFAULT_TIMEOUT_SECONDS) * 1000));
  try {
    const response = await openRequest(request, signal);
    const { statusCode = 0, statusMessage = "" } = response;
    return {
      Success: statusCode >= 200 && statusCode < 300,
      StatusCode: statusCode,
      StatusMessage: statusMessage,
      Headers: Object.fromEntries(Object.entries(response.headers).map(([name, value]) => [name, String(value)])),
      Body: await buffer(response),
    };
  } catch (error) {
    throw transportError(signal.aborted ? { code: "ABORT_ERR" } : error);
  }
}
