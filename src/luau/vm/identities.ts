const NONE = 0;

/** The userdata that stands for each value of one type, so that the same value always gives the same userdata. */
export class Identities {
  /** Whole numbers are dense ids, and a walk of a place looks up every one: an array is far quicker than a map. */
  private byId: Int32Array = new Int32Array(0);
  private readonly byObject = new Map<unknown, number>();

  get(value: unknown): number | undefined {
    if (!isId(value)) return this.byObject.get(value);
    return value < this.byId.length && this.byId[value] !== NONE ? this.byId[value] : undefined;
  }

  set(value: unknown, userdata: number): void {
    if (!isId(value)) {
      this.byObject.set(value, userdata);
      return;
    }
    if (value >= this.byId.length) {
      const grown = new Int32Array(2 * value + 64);
      grown.set(this.byId);
      this.byId = grown;
    }
    this.byId[value] = userdata;
  }

  delete(value: unknown): void {
    if (isId(value)) this.byId[value] = NONE;
    else this.byObject.delete(value);
  }
}

function isId(value: unknown): value is number {
  return typeof value === "number" && (value & 0xffffff) === value;
}
