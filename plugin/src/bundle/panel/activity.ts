import { host } from "../host";

const LOG_LINES = 8;

/** What the panel shows of the plugin's work. It outlasts swaps of the bundle. */
export const activity = host.keep("activity", () => ({
  startedAt: os.clock(),
  isPaused: false,
  lastCall: undefined as string | undefined,
  log: [] as { time: number; text: string }[],
}));

export function note(text: string): void {
  const { log } = activity;
  // One operation may be several requests.
  if (log[log.size() - 1]?.text === text) log.pop();
  if (log.push({ time: os.time(), text }) > LOG_LINES) log.shift();
}
