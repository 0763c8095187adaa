import {
  NODE_KEY,
  NODE_KEY_TYPE_MASK,
  NODE_SIZE,
  REGISTRY_INDEX,
  TABLE_ARRAY,
  TABLE_ARRAY_SIZE,
  TABLE_IS_FROZEN,
  TABLE_LOG2_NODE_COUNT,
  TABLE_NODES,
  VALUE_SIZE,
  VALUE_TYPE,
} from "./layout.js";
import { Stack } from "./stack.js";
import { type LuauString, LuauType, type PairVisitor, type Ref } from "./types.js";

/** Raw access to tables, and refs, which are entries of the registry table. */
export abstract class Tables extends Stack {
  private readonly freeRefs: Ref[] = [];

  protected tableAt(slot: number): number {
    return this.pointerAt(slot, LuauType.Table, "table");
  }

  /** The C API checks no types, and counts from 1. */
  private tableIndex(slot: number): number {
    this.tableAt(slot);
    return this.absolute(slot) + 1;
  }

  length(slot: number): number {
    return this.typeAt(slot) === LuauType.Table ? this.wasm.luaH_getn(this.tableAt(slot)) : this.byteLength(slot);
  }

  pushTable(arraySize = 0, fieldCount = 0): void {
    this.reserve(1);
    this.wasm.lua_createtable(this.runningThread, arraySize, fieldCount);
  }

  pushArray<T>(items: ArrayLike<T>, pushItem: (item: T, position: number) => void): void {
    this.pushTable(items.length);
    const index = this.top;
    for (let position = 0; position < items.length; position++) {
      pushItem(items[position], position);
      if (this.top !== index + 1) throw new Error("an array's item must be exactly one value");
      this.wasm.lua_rawseti(this.runningThread, index, position + 1);
    }
  }

  getField(table: number, name: string): LuauType {
    const slot = this.absolute(table);
    this.pushString(name);
    return this.getKeyed(slot);
  }

  getIndex(table: number, index: number): LuauType {
    this.reserve(1);
    return this.wasm.lua_rawgeti(this.runningThread, this.tableIndex(table), index) as LuauType;
  }

  getKeyed(table: number): LuauType {
    this.wasm.lua_rawget(this.runningThread, this.tableIndex(table));
    return this.typeAt(-1);
  }

  setField(table: number, name: LuauString): void {
    const slot = this.absolute(table);
    this.pushString(name);
    this.insert(-2);
    this.setKeyed(slot);
  }

  setIndex(table: number, index: number): void {
    this.wasm.lua_rawseti(this.runningThread, this.tableIndex(table), index);
  }

  setKeyed(table: number): void {
    this.wasm.lua_rawset(this.runningThread, this.tableIndex(table));
  }

  /** The visitor may resize the table, so its parts are looked up afresh at every step. */
  forEach(slot: number, visit: PairVisitor): void {
    const table = this.tableAt(slot);
    const key = this.top;
    this.reserve(2);
    const visitPair = (value: number): boolean => {
      this.copyValue(value, this.pushSlot(LuauType.Nil));
      const goesOn = visit(key, key + 1) !== false;
      this.setTop(key);
      return goesOn;
    };
    for (let position = 0; position < this.int32[(table + TABLE_ARRAY_SIZE) >> 2]; position++) {
      const value = this.int32[(table + TABLE_ARRAY) >> 2] + position * VALUE_SIZE;
      if (this.int32[(value + VALUE_TYPE) >> 2] === LuauType.Nil) continue;
      this.pushNumber(position + 1);
      if (!visitPair(value)) return;
    }
    for (let position = 0; position < 1 << this.bytes[table + TABLE_LOG2_NODE_COUNT]; position++) {
      const node = this.int32[(table + TABLE_NODES) >> 2] + position * NODE_SIZE;
      if (this.int32[(node + VALUE_TYPE) >> 2] === LuauType.Nil) continue;
      const address = this.pushSlot(LuauType.Nil);
      this.copyValue(node + NODE_KEY, address);
      this.int32[(address + VALUE_TYPE) >> 2] &= NODE_KEY_TYPE_MASK;
      if (!visitPair(node)) return;
    }
  }

  setMetatable(table: number): void {
    this.tableAt(-1);
    this.wasm.lua_setmetatable(this.runningThread, this.tableIndex(table));
  }

  setFrozen(table: number, isFrozen: boolean): void {
    this.bytes[this.tableAt(table) + TABLE_IS_FROZEN] = Number(isFrozen);
  }

  ref(slot: number): Ref {
    this.pushCopy(slot);
    const ref = this.freeRefs.pop() ?? this.newRef();
    this.wasm.lua_rawseti(this.runningThread, REGISTRY_INDEX, ref);
    return ref;
  }

  private newRef(): Ref {
    this.pushBoolean(false);
    const ref = this.wasm.lua_ref(this.runningThread, this.top);
    this.pop();
    return ref as Ref;
  }

  pushRef(ref: Ref): void {
    this.reserve(1);
    this.wasm.lua_rawgeti(this.runningThread, REGISTRY_INDEX, ref);
  }

  unref(ref: Ref): void {
    if (this.failure) return;
    // Not nil, which could make `lua_ref` hand out the same entry.
    this.pushBoolean(false);
    this.wasm.lua_rawseti(this.runningThread, REGISTRY_INDEX, ref);
    this.freeRefs.push(ref);
  }

  protected popToRef(): Ref {
    const ref = this.ref(-1);
    this.pop();
    return ref;
  }
}
