import { type StoredString, textOfString } from "../../core/values.js";
import { attached } from "../registry.js";
import { type Dictionary, isDictionary, isString, type Value } from "../values.js";
import type { StudioProcess, World } from "../world.js";

const LOOPBACK_HOSTS: ReadonlyMap<string, string> = new Map([
  ["127.0.0.1", "127.0.0.1"],
  ["localhost", "127.0.0.1"],
  ["[::1]", "::1"],
]);
const REFUSED_HEADERS = /^(content-length|user-agent|host|connection|accept-encoding|x-forwarded-for|roblox-.*)$/i;
const METHODS: readonly string[] = ["GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS", "TRACE", "PATCH"];
const REQUESTS_PER_MINUTE = 2000;

/** A request that Studio would send, to an address that this engine may reach. */
export interface Request {
  url: URL;
  /** The loopback address to connect to, so that no name is ever looked up. */
  address: string;
  method: string;
  headers: Record<string, string>;
  body: StoredString | undefined;
}

function checkedUrl(world: World, text: string, protocol: "http:" | "ws:"): { url: URL; address: string } {
  if (world.scheduler.current.realm.security !== "Plugin") {
    throw new Error("HttpError: game scripts have no network in Studlink's headless engine");
  }
  if (!URL.canParse(text)) throw new Error("HttpError: InvalidUrl");
  const url = new URL(text);
  const port = Number(url.port || 80);
  const address = LOOPBACK_HOSTS.get(url.hostname);
  const { network } = world.process;
  if (address === undefined || url.protocol !== protocol || (network !== "loopback" && network.port !== port)) {
    throw new Error(`HttpError: ConnectFail (Studlink's headless engine may not reach ${url.protocol}//${url.host})`);
  }
  if (port === 1194 || (port < 1024 && port !== 80 && port !== 443)) throw new Error(`${url.host}: Trust check failed`);
  return { url, address };
}

function checkedHeaders(world: World, given: Value): Record<string, string> {
  const headers: Record<string, string> = {
    "User-Agent": "RobloxStudio/Studlink",
    "Roblox-Id": String(world.game.get("PlaceId")),
    Accept: "*/*",
  };
  for (const [name, value] of Object.entries(isDictionary(given) ? given : {})) {
    if (REFUSED_HEADERS.test(name)) throw new Error(`Header "${name}" is not allowed!`);
    if (!isString(value)) throw new Error("Header values must be strings");
    headers[name] = textOfString(value);
  }
  return headers;
}

/** Checks the options of `RequestAsync` or `CreateWebStreamClient`. */
export function checkedRequest(world: World, options: Dictionary, protocol: "http:" | "ws:"): Request {
  const { Url: url, Method: method = "GET", Headers: headers, Body: body } = options;
  if (typeof url !== "string") throw new Error("Invalid request options: Url must be a string");
  if (typeof method !== "string" || !METHODS.includes(method)) throw new Error("HTTP method is not valid");
  if (body !== undefined && !isString(body)) throw new Error("Invalid request options: Body must be a string");
  if (body !== undefined && (method === "GET" || method === "HEAD"))
    throw new Error(`A ${method} request cannot have a body`);
  return { ...checkedUrl(world, url, protocol), method, headers: checkedHeaders(world, headers), body };
}

const requestTimesOf = attached((_: StudioProcess): number[] => []);

export function countRequest(world: World): void {
  const times = requestTimesOf(world.process);
  const now = performance.now();
  while (times.length > 0 && times[0] <= now - 60_000) times.shift();
  if (times.length >= REQUESTS_PER_MINUTE) throw new Error("Number of requests exceeded limit");
  times.push(now);
}
