import type { PluginCalls } from "../../../generated/calls";
import { handler } from "../../runtime/handler";
import { entryById, refresh } from "../../scripts/registry";
import { toPieces } from "../../scripts/wire";

/** Encoding a reply cannot yield, so its size bounds how long a frame is held. */
const REPLY_BYTES = 1_000_000;

export default handler("script_texts", ({ session, ids }, call) => {
  const texts: PluginCalls["script_texts"]["output"]["texts"] = [];
  let bytes = 0;
  for (const id of ids) {
    call.pace();
    const entry = entryById(session, id);
    const source = entry.source ?? refresh(entry);
    texts.push({ id, version: entry.version, pieces: toPieces(source) });
    bytes += source.size();
    if (bytes >= REPLY_BYTES) break;
  }
  return { texts };
});
