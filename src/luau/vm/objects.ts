import { Identities } from "./identities.js";
import {
  GLOBAL_CURRENT_WHITE,
  GLOBAL_DESTRUCTORS,
  GLOBAL_GC_THRESHOLD,
  GLOBAL_TOTAL_BYTES,
  OBJECT_MARKS,
  USERDATA_METATABLE,
  USERDATA_PAYLOAD,
  USERDATA_TAG,
  VALUE_TYPE,
  WHITE_MARKS,
} from "./layout.js";
import { toWasmFunction } from "./shims.js";
import { Tables } from "./tables.js";
import { type HostFunction, LuauType, type ObjectType, type VmClock } from "./types.js";

/** All of our userdata share one tag; their payload is a handle, an index into `values` and `bindings`. */
const OBJECT_TAG = 1;
const HANDLE_SIZE = 4;

const TYPE_NAMES: Record<LuauType, string> = {
  [LuauType.None]: "no value",
  [LuauType.Nil]: "nil",
  [LuauType.Boolean]: "boolean",
  [LuauType.Number]: "number",
  [LuauType.Vector]: "Vector3",
  [LuauType.String]: "string",
  [LuauType.Table]: "table",
  [LuauType.Function]: "function",
  [LuauType.Userdata]: "userdata",
  [LuauType.Thread]: "thread",
  [LuauType.Buffer]: "buffer",
};

/** What one VM keeps for one type. */
export interface Binding {
  readonly type: ObjectType;
  readonly metatable: number;
  readonly userdataByValue: Identities | undefined;
}

/** Userdata that hold JavaScript values. */
export abstract class Objects extends Tables {
  private readonly values: unknown[] = [];
  private readonly bindings: Binding[] = [];
  private readonly freeHandles: number[] = [];
  private readonly bindingsByType = new Map<ObjectType, Binding>();

  abstract pushFunction(name: string, body: HostFunction): void;

  constructor(clock?: VmClock) {
    super(clock);
    const destructor = this.addToTable(toWasmFunction((_thread, payload) => this.release(payload), 2, 0));
    this.int32[((this.globalState + GLOBAL_DESTRUCTORS) >> 2) + OBJECT_TAG] = destructor;
  }

  private release(payload: number): void {
    const handle = this.int32[payload >> 2];
    const { type, userdataByValue } = this.bindings[handle];
    const value = this.values[handle];
    this.values[handle] = undefined;
    this.freeHandles.push(handle);
    userdataByValue?.delete(value);
    type.onCollect?.(value);
  }

  /** -1 when the slot holds anything else. */
  private handleAt(slot: number): number {
    const address = this.addressOf(slot);
    if (address === 0 || this.int32[(address + VALUE_TYPE) >> 2] !== LuauType.Userdata) return -1;
    const userdata = this.int32[address >> 2];
    return this.bytes[userdata + USERDATA_TAG] === OBJECT_TAG ? this.int32[(userdata + USERDATA_PAYLOAD) >> 2] : -1;
  }

  protected valueOfUserdata(userdata: number): unknown {
    return this.values[this.int32[(userdata + USERDATA_PAYLOAD) >> 2]];
  }

  objectTypeAt(slot: number): ObjectType | undefined {
    const handle = this.handleAt(slot);
    return handle < 0 ? undefined : this.bindings[handle].type;
  }

  toObject<T>(slot: number, type: ObjectType<T>): T | undefined {
    const handle = this.handleAt(slot);
    return handle >= 0 && this.bindings[handle].type === type ? (this.values[handle] as T) : undefined;
  }

  readObject<T>(slot: number, type: ObjectType<T>): T {
    const value = this.toObject(slot, type);
    if (value === undefined) throw this.argumentError(slot, type.name);
    return value;
  }

  typeName(slot: number): string {
    return this.objectTypeAt(slot)?.name ?? TYPE_NAMES[this.typeAt(slot)];
  }

  pushObject<T>(type: ObjectType<T>, value: T): void {
    const binding = this.bindingsByType.get(type) ?? this.bind(type);
    const existing = binding.userdataByValue?.get(value);
    if (existing === undefined) this.pushNewUserdata(binding, value);
    else this.pushPointer(LuauType.Userdata, this.revive(existing));
  }

  /** Takes back userdata that the collector has found dead but not yet freed, as Luau does for interned strings. */
  private revive(userdata: number): number {
    const deadWhite = ~this.bytes[this.globalState + GLOBAL_CURRENT_WHITE] & WHITE_MARKS;
    if ((this.bytes[userdata + OBJECT_MARKS] & WHITE_MARKS) === deadWhite) {
      this.bytes[userdata + OBJECT_MARKS] ^= WHITE_MARKS;
    }
    return userdata;
  }

  protected pushNewUserdata(binding: Binding, value: unknown): void {
    const { globalState, runningThread } = this;
    this.reserve(1);
    // `luaU_newudata` never collects by itself.
    if (
      this.int32[(globalState + GLOBAL_TOTAL_BYTES) >> 2] >=
      this.int32[(globalState + GLOBAL_GC_THRESHOLD) >> 2] >>> 0
    ) {
      this.wasm.luaC_step(runningThread);
    }
    const userdata = this.wasm.luaU_newudata(runningThread, HANDLE_SIZE, OBJECT_TAG);
    const handle = this.freeHandles.pop() ?? this.values.length;
    this.values[handle] = value;
    this.bindings[handle] = binding;
    binding.userdataByValue?.set(value, userdata);
    this.int32[(userdata + USERDATA_PAYLOAD) >> 2] = handle;
    this.int32[(userdata + USERDATA_METATABLE) >> 2] = binding.metatable;
    this.pushPointer(LuauType.Userdata, userdata);
  }

  private bind(type: ObjectType): Binding {
    this.pushMetatable(type);
    const binding = {
      type,
      metatable: this.tableAt(-1),
      userdataByValue: type.hasIdentity ? new Identities() : undefined,
    };
    // The ref keeps the metatable alive while no userdata uses it.
    this.popToRef();
    this.bindingsByType.set(type, binding);
    return binding;
  }

  private pushMetatable(type: ObjectType): void {
    this.pushTable();
    for (const [name, body] of Object.entries(type.metamethods)) {
      this.pushFunction(name, body);
      this.setField(-2, name);
    }
    this.pushString(type.name);
    this.setField(-2, "__type");
    this.lockMetatable();
  }

  protected lockMetatable(): void {
    this.pushString("The metatable is locked");
    this.setField(-2, "__metatable");
    this.setFrozen(-1, true);
  }

  setVectorType(type: ObjectType): void {
    this.pushVector(0, 0, 0);
    this.pushMetatable(type);
    this.wasm.lua_setmetatable(this.runningThread, -2);
    this.pop();
  }
}
