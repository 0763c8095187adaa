import { type StoredString, textOfString } from "../core/values.js";
import { type StackFrame, TIMEOUT_MESSAGE } from "../luau/vm/index.js";
import type { OutputLevel } from "./messages.js";
import type { ScriptFailure } from "./scheduler/scheduler.js";
import { type Dictionary, enumItem, type Value } from "./values.js";
import type { World } from "./world.js";

export const MESSAGE_TYPES: Readonly<Record<OutputLevel, string>> = {
  print: "MessageOutput",
  info: "MessageInfo",
  warn: "MessageWarning",
  error: "MessageError",
};

const HISTORY_LINES = 512;

interface OutputLine {
  message: StoredString;
  messageType: Value;
  timestamp: number;
  context?: Dictionary;
}

function describe({ source, line, name }: StackFrame, style: "output" | "trace"): string {
  const where = style === "output" ? `Script '${source}', Line ${line}` : `${source}, line ${line}`;
  return name === "" ? where : `${where} - function ${name}`;
}

/** A world's Output window. */
export class Output {
  history: OutputLine[] = [];

  constructor(private readonly world: World) {}

  write(level: OutputLevel, message: StoredString, context?: Dictionary): void {
    const { world } = this;
    const messageType = enumItem("MessageType", MESSAGE_TYPES[level]);
    const line: OutputLine = {
      message,
      messageType,
      timestamp: Math.floor(world.gameRealm.clock.now() / 1000),
      context,
    };
    if (this.history.push(line) > HISTORY_LINES) this.history.shift();
    world.process.onOutput?.(level, textOfString(message));
    const messageOut = world.game.findChildOfClass("LogService")?.signals?.get("MessageOut");
    messageOut?.fireDeferred(message, messageType, context ?? {});
  }

  reportFailure({ message, frames, run }: ScriptFailure): void {
    this.write("error", message);
    this.write("info", "Stack Begin");
    for (const frame of frames) this.write("info", describe(frame, "output"));
    this.write("info", "Stack End");
    if (message.endsWith(TIMEOUT_MESSAGE)) return;
    const trace = frames.map((frame) => `${describe(frame, "trace")}\n`).join("");
    const error = this.world.game.findChildOfClass("ScriptContext")?.signals?.get("Error");
    error?.fireDeferred(message, trace, run.script);
  }
}
