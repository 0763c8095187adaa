import { chanceByVm, Generator } from "../datatypes/random.js";
import type { World } from "../world.js";

/** Makes all that game scripts draw by chance follow from the seed, with a different sequence in each world. */
export function seedWorld(world: World, seed: number, worldNumber: number): void {
  const generator = Generator.seeded(seed * 16 + worldNumber);
  world.gameRealm.random = (): number => generator.nextFraction();
  const { vm } = world.scheduler;
  chanceByVm.set(vm, () => world.scheduler.current.realm.random());
  vm.enter(() => {
    vm.pushGlobals();
    vm.getField(-1, "math");
    vm.getField(-1, "randomseed");
    vm.pushNumber(generator.nextInteger(0, 2 ** 31 - 1));
    vm.call(1);
  });
}
