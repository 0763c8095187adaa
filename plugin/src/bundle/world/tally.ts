export interface Share {
  name: string;
  percent: number;
}

export function tenths(value: number): number {
  return math.round(value * 10) / 10 + 0;
}

export class Tally {
  total = 0;
  private readonly counts = new Map<string, number>();

  add(name: string, count = 1): void {
    this.counts.set(name, (this.counts.get(name) ?? 0) + count);
    this.total += count;
  }

  /** Largest first. */
  shares(): Share[] {
    return [...this.counts]
      .sort(([a, countOfA], [b, countOfB]) => (countOfA === countOfB ? a < b : countOfA > countOfB))
      .map(([name, count]) => ({ name, percent: tenths((100 * count) / this.total) }));
  }
}

/** The lowest and highest of some heights. */
export class Span {
  low = math.huge;
  high = -math.huge;

  add(height: number): void {
    if (height < this.low) this.low = height;
    if (height > this.high) this.high = height;
  }

  listed(): number[] | undefined {
    return this.low > this.high ? undefined : [tenths(this.low), tenths(this.high)];
  }
}
