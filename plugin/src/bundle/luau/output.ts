import type { PluginCalls } from "../../generated/calls";
import { encodeValue } from "../values/encode";
import { readableText } from "../values/text";
import type { Packed } from "./varargs";

export type Line = PluginCalls["luau_run"]["output"]["lines"][number];

const FLUSH_SECONDS = 0.02;
const FLUSH_LINES = 1000;
const MAX_BYTES = 32 * 1024 * 1024;
const BYTES_PER_LINE = 32;

/** Studio's Output shows what a table holds, and so do we, unless the table says how it prints. */
function printedForm(value: unknown): defined {
  if (typeIs(value, "table")) {
    const metatable = getmetatable(value);
    const printsItself = typeIs(metatable, "table") && rawget(metatable, "__tostring") !== undefined;
    if (!printsItself) return encodeValue(value);
  }
  return readableText(tostring(value));
}

/** Sends a run's prints to the caller as they come, several to a message when they come fast. */
export class Output {
  dropped = 0;
  private pending: Line[] = [];
  private flushedAt = -math.huge;
  private bytes = 0;

  constructor(private readonly emit: (lines: Line[]) => void) {}

  add(level: Line["level"], values: Packed): void {
    if (this.bytes > MAX_BYTES) {
      this.dropped += 1;
      return;
    }
    const parts: defined[] = [];
    for (const index of $range(1, values.n)) {
      const part = printedForm(values[index]);
      this.bytes += (typeIs(part, "string") ? part : game.GetService("HttpService").JSONEncode(part)).size();
      parts.push(part);
    }
    this.bytes += BYTES_PER_LINE;
    this.pending.push({ level, parts });
    if (this.pending.size() >= FLUSH_LINES || os.clock() - this.flushedAt > FLUSH_SECONDS) this.flush();
  }

  flush(): void {
    if (this.pending.isEmpty()) return;
    this.flushedAt = os.clock();
    this.emit(this.takePending());
  }

  takePending(): Line[] {
    const lines = this.pending;
    this.pending = [];
    return lines;
  }
}
