import type { Refs } from "./contract";

/** Holds instances strongly: Roblox drops a weak entry while its instance lives, and undo brings deleted ones back. */
export class RefTable implements Refs {
  /** Given by the first hub. */
  letters?: string;
  private readonly instances: Instance[] = [];
  private readonly numbers = new Map<Instance, number>();

  prefix(): string {
    return this.letters ?? "";
  }

  numberOf(instance: Instance): number {
    let refNumber = this.numbers.get(instance);
    if (refNumber === undefined) {
      refNumber = this.instances.push(instance);
      this.numbers.set(instance, refNumber);
    }
    return refNumber;
  }

  find(refNumber: number): Instance | undefined {
    return this.instances[refNumber - 1];
  }
}
