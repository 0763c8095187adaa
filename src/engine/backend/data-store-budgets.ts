import { attached } from "../registry.js";
import { Pending } from "../scheduler/pending.js";
import type { World } from "../world.js";
import { Allowance } from "./allowance.js";
import { serve } from "./requests.js";

/** Requests a minute: the base, and so many for each player. */
const RATES = {
  StandardRead: [60, 40],
  StandardWrite: [60, 40],
  StandardList: [5, 2],
  StandardRemove: [60, 40],
  OrderedRead: [60, 40],
  OrderedWrite: [30, 5],
  OrderedList: [5, 2],
  OrderedRemove: [30, 5],
  RemoveVersionAsync: [5, 2],
} as const;
export type BudgetName = keyof typeof RATES;

/** The older items of Enum.DataStoreRequestType. */
const OLD_NAMES: Readonly<Record<string, BudgetName[]>> = {
  GetAsync: ["StandardRead"],
  SetIncrementAsync: ["StandardWrite"],
  UpdateAsync: ["StandardRead", "StandardWrite"],
  GetSortedAsync: ["OrderedList"],
  SetIncrementSortedAsync: ["OrderedWrite"],
  OnUpdate: ["StandardRead"],
  ListAsync: ["StandardList"],
  GetVersionAsync: ["StandardRead"],
};

const DROP_CODES: Readonly<Record<string, number>> = {
  SetAsync: 302,
  IncrementAsync: 303,
  UpdateAsync: 304,
  GetSortedAsync: 305,
  RemoveAsync: 306,
};
const MAX_QUEUED = 30;
const MINUTES_KEPT = 3;
const RETRY_SECONDS = 0.1;

interface Budget {
  allowance: Allowance;
  /** Each tries to send one request, and says whether it could. */
  queue: (() => boolean)[];
}

export const budgetsOf = attached((world: World) => {
  const entries = Object.entries(RATES).map(([name, [base, perPlayer]]) => [
    name,
    { allowance: new Allowance(world, base, perPlayer, MINUTES_KEPT), queue: [] },
  ]);
  return Object.fromEntries(entries) as Record<BudgetName, Budget>;
});

export function allowancesFor(world: World, requestType: string): Allowance[] {
  return (OLD_NAMES[requestType] ?? [requestType as BudgetName]).map((name) => budgetsOf(world)[name].allowance);
}

function drainLater(world: World, { queue }: Budget): void {
  const drain = (): void => {
    while (queue.length > 0 && queue[0]()) queue.shift();
    if (queue.length > 0) world.gameRealm.after(RETRY_SECONDS, drain);
  };
  world.gameRealm.after(RETRY_SECONDS, drain);
}

export interface Cost {
  method: string;
  /** It waits in the queue of the last. None for a read that the cache answers. */
  budgets: BudgetName[];
  count?: number;
  key?: string;
}

/** A request that waits its turn while the budget is spent, and is dropped when too many wait. */
export function budgetedRequest(world: World, { method, budgets, count, key }: Cost, work: () => unknown): Pending {
  const { realm } = world.scheduler.current;
  const used = budgets.map((name) => budgetsOf(world)[name]);
  return new Pending((settle) => {
    const send = (): boolean => {
      if (used.some(({ allowance }) => allowance.left < 1)) return false;
      for (const { allowance } of used) allowance.spend(count);
      serve(world.service("DataStoreService"), realm, work, settle);
      return true;
    };
    const last = used.at(-1) as Budget;
    if (!last?.queue.length && send()) return;
    if (last.queue.length >= MAX_QUEUED) {
      throw new Error(
        `${DROP_CODES[method] ?? 301}: ${method} request dropped. Request was throttled but queue was full.`,
      );
    }
    const warning = "DataStore request was added to queue. If request queue fills, further requests will be dropped.";
    if (last.queue.push(send) === 1) drainLater(world, last);
    world.log("warn", `${warning} Try sending fewer requests.${key === undefined ? "" : ` Key = ${key}`}`);
  });
}
