/** How long all calls together may hold one frame. It leaves room for the last item and the reply within 50 ms. */
const BUDGET_SECONDS = 0.02;

let busySince: number | undefined;

function release(since: number): void {
  if (busySince === since) busySince = undefined;
}

/** Starts this frame's clock, unless it runs. A timer ends it, so an idle plugin does no work per frame. */
export function noteWork(): number {
  if (busySince === undefined) {
    busySince = os.clock();
    task.delay(0, release, busySince);
  }
  return busySince;
}

/** Waits for the next frame if this one has been held for long. Returns whether it did. */
export function yieldIfFrameIsLong(): boolean {
  const since = busySince ?? noteWork();
  if (os.clock() - since < BUDGET_SECONDS) return false;
  task.wait();
  release(since);
  noteWork();
  return true;
}
