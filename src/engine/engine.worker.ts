import { type MessagePort, parentPort } from "node:worker_threads";
import { StudlinkError } from "../core/errors.js";
import { Editor } from "./editor/editor.js";
import {
  type CommandMessage,
  type EngineCommands,
  type OutputLevel,
  STARTUP_ID,
  type StartMessage,
  type WorkerMessage,
} from "./messages.js";

const port = parentPort as MessagePort;

function send(message: WorkerMessage): void {
  port.postMessage(message);
}

async function reply(id: number, work: () => unknown): Promise<void> {
  try {
    send({ kind: "reply", id, result: await work() });
  } catch (error) {
    send({ kind: "reply", id, error: StudlinkError.from(error).toJSON() });
  }
}

function forward(level: OutputLevel, text: string): void {
  send({ kind: "output", level, text });
}

async function start({ forwardsOutput, ...settings }: StartMessage): Promise<void> {
  const editor: EngineCommands = await Editor.open(settings, forwardsOutput ? forward : undefined);
  let queue: Promise<void> = Promise.resolve();
  port.on("message", ({ id, command, argument }: CommandMessage) => {
    queue = queue.then(() => reply(id, () => editor[command](argument as never)));
  });
}

// The thread may have been started ahead of time, before anyone knew which place it would open.
port.once("message", (message: StartMessage) => reply(STARTUP_ID, () => start(message)));
