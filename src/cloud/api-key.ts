import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const API_URL = "https://apis.roblox.com";
const ANSWER_TIMEOUT_MS = 5000;

export interface ApiKey {
  value: string;
  /** Where it came from, which unlike the key is safe to show. */
  source: string;
}

export interface KeyFacts {
  name: string;
  enabled: boolean;
  expired: boolean;
  scopes: { name: string }[];
}

/** Some clients pass no variables to their servers, so a file serves too. */
export function findApiKey(env: Record<string, string | undefined>, home: string): ApiKey | undefined {
  const file = join(home, ".roblox-key.txt");
  if (env.ROBLOX_API_KEY?.trim()) return { value: env.ROBLOX_API_KEY.trim(), source: "ROBLOX_API_KEY" };
  return existsSync(file) ? { value: new TextDecoder().decode(readFileSync(file)).trim(), source: file } : undefined;
}

/** What Roblox knows of a key, or nothing if it rejects it. Throws when Roblox gives no verdict. */
export async function introspectKey({ value }: ApiKey, apiUrl = API_URL): Promise<KeyFacts | undefined> {
  const response = await fetch(`${apiUrl}/api-keys/v1/introspect`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ apiKey: value }),
    // A redirect would carry the key to another host.
    redirect: "error",
    signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
  });
  if (response.ok) return response.json();
  if ([400, 401, 403, 404].includes(response.status)) return undefined;
  throw new Error(`HTTP ${response.status}`);
}
