import { fail } from "./failure";
import type { Write } from "./write";
import { WriteQueue } from "./write-queue";

/** The Node side renews an open transaction well within this, so silence means that it is gone. */
const LEASE_SECONDS = 10;

/** A write that spans several requests. It holds the write queue until it ends. */
export interface Transaction {
  readonly write: Write;
  /** Its writes take turns, so that one that fails can be rolled back alone. */
  readonly turns: WriteQueue;
  running: number;
  lastHeardAt: number;
}

export const openTransactions = new Map<string, Transaction>();

function rollBackOnceAbandoned(id: string, transaction: Transaction): void {
  while (openTransactions.has(id)) {
    if (transaction.running === 0 && os.clock() - transaction.lastHeardAt > LEASE_SECONDS) endTransaction(id, false);
    else task.wait(1);
  }
}

export function beginTransaction(id: string, write: Write): void {
  const transaction = { write, turns: new WriteQueue(), running: 0, lastHeardAt: os.clock() };
  write.isShared = true;
  openTransactions.set(id, transaction);
  task.spawn(rollBackOnceAbandoned, id, transaction);
}

export function transactionOf(id: string): Transaction {
  const transaction = openTransactions.get(id);
  if (transaction === undefined) {
    fail("failed", "The link was silent in the middle of this write, so the plugin rolled it back.", "Try again.");
  }
  transaction.lastHeardAt = os.clock();
  return transaction;
}

/** Returns why any changes stayed that should have been rolled back. May yield. */
export function endTransaction(id: string, commit: boolean): string[] {
  const { write } = transactionOf(id);
  openTransactions.delete(id);
  try {
    if (!commit) return write.rollBack();
    write.commit();
    return [];
  } finally {
    write.leaveQueue?.();
  }
}
