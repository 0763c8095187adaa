import { sleep } from "./timers";

// At most 420 requests in any minute. Studio allows 500, and other plugins share them.
const BURST = 60;
const PER_SECOND = 6;

let available = BURST;
let countedAt = os.clock();

/** Yields until one more HTTP request keeps within Studio's rate. */
export function awaitRequestTurn(): void {
  const now = os.clock();
  available = math.min(BURST, available + (now - countedAt) * PER_SECOND) - 1;
  countedAt = now;
  if (available < 0) sleep(-available / PER_SECOND);
}
