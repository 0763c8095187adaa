import type { Call } from "../runtime/handler";
import type { Runnable } from "./execution";
import { refreshWatchdog, unwatch, watch } from "./watchdog";

/** Studio refuses a chain of 80 deferred threads, and queued runs form one. */
const DEFERS_PER_FRAME = 70;

let defersThisFrame = 0;

/** Lets deferred threads and events run, within this frame if it can. `first` is the first of them. */
export function yieldToDeferred(first?: () => void): void {
  if (defersThisFrame >= DEFERS_PER_FRAME) task.wait();
  if (defersThisFrame++ === 0) task.delay(0, () => (defersThisFrame = 0));
  first?.();
  task.defer(coroutine.running());
  coroutine.yield();
}

/** The code is stopped a little before the deadline, so that the answer arrives in time. */
function secondsToRun(call: Call): number {
  const left = call.secondsLeft();
  return left - math.min(left / 4, 0.3);
}

/** Returns once the code has ended, or has been stopped along with the call, and says whether it yielded. */
export function runToEnd(code: Runnable, call: Call): boolean {
  const stopTime = os.clock() + secondsToRun(call);
  let hasYielded = false;
  try {
    yieldToDeferred(() => {
      watch(code, stopTime);
      code.start();
    });
    while (!code.poll() && !call.isCancelled() && os.clock() < stopTime) {
      hasYielded = true;
      refreshWatchdog();
      task.wait();
    }
  } finally {
    unwatch(code);
    code.stop(call.isCancelled() ? "cancelled" : os.clock() >= stopTime ? "timeout" : "ended");
  }
  return hasYielded;
}
