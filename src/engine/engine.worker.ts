import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { StudlinkError } from "../core/errors.js";
import { Editor } from "./editor/editor.js";
import {
  type CommandMessage,
  type EngineCommands,
  type EngineWorkerData,
  type OutputLevel,
  STARTUP_ID,
  type WorkerMessage,
} from "./messages.js";

const port = parentPort as MessagePort;
const { forwardsOutput, ...settings } = workerData as EngineWorkerData;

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

await reply(STARTUP_ID, async () => {
  const editor: EngineCommands = await Editor.open(settings, forwardsOutput ? forward : undefined);
  let queue: Promise<void> = Promise.resolve();
  port.on("message", ({ id, command, argument }: CommandMessage) => {
    queue = queue.then(() => reply(id, () => editor[command](argument as never)));
  });
});
