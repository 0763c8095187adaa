import type { ProtocolNumber } from "../../core/link-protocol.js";

export const PROTOCOL: ProtocolNumber = 1;

/** The most JSON in one request or result. The plugin has the same limit. */
export const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;
/** Room for a full message, with the small ones that a poll sends beside it. */
export const MAX_PAYLOAD_BYTES = MAX_MESSAGE_BYTES + 4 * 1024 * 1024;
export const MAX_OPEN_CALLS = 10_000;

/** What a peer that has not yet proved the secret may cost. */
export const MAX_HANDSHAKE_BYTES = 16 * 1024;
export const MAX_HANDSHAKES = 64;
export const HANDSHAKE_TIMEOUT_MS = 30_000;
