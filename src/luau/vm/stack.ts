import { Buffer, isUtf8 } from "node:buffer";
import {
  BUFFER_DATA,
  BUFFER_LENGTH,
  CALL_TOP,
  STRING_ATOM,
  STRING_DATA,
  STRING_LENGTH,
  THREAD_BASE,
  THREAD_CALL,
  THREAD_GLOBAL,
  THREAD_METHOD_NAME,
  THREAD_TOP,
  VALUE_SIZE,
  VALUE_TYPE,
} from "./layout.js";
import { Machine } from "./machine.js";
import { type LuauString, LuauType, type Vector } from "./types.js";

const SCRATCH_SIZE = 65536;
/** Below this many characters, a loop beats a call into Node. */
const SHORT_TEXT = 32;
const MAX_ATOM = 0x7fff;
const MAX_NAME_SIZE = 100;

/**
 * The stack of the running thread, and its plain values. Stacks move when Luau allocates, so no address of a slot
 * is kept across a call into the binary.
 */
export abstract class Stack extends Machine {
  readonly mainThread: number = this.wasm.makeLuaState(1);
  readonly globalState: number = this.int32[(this.mainThread + THREAD_GLOBAL) >> 2];
  runningThread: number = this.mainThread;
  private readonly scratch: number = this.wasm.malloc(SCRATCH_SIZE);
  private readonly namesByAtom: string[] = [];
  private readonly atomsByName = new Map<string, number>();

  abstract argumentError(slot: number, expected: string): Error;

  get top(): number {
    const thread = this.runningThread;
    return (this.int32[(thread + THREAD_TOP) >> 2] - this.int32[(thread + THREAD_BASE) >> 2]) >> 4;
  }

  setTop(count: number): void {
    if (count < 0) throw new Error("popped more values than the stack holds");
    while (this.top < count) this.pushNil();
    const thread = this.runningThread;
    this.int32[(thread + THREAD_TOP) >> 2] = this.int32[(thread + THREAD_BASE) >> 2] + count * VALUE_SIZE;
  }

  pop(count = 1): void {
    this.setTop(this.top - count);
  }

  insert(slot: number): void {
    const target = this.absolute(slot);
    this.reserve(1);
    const from = this.addressOfAny(target) >> 2;
    const end = this.int32[(this.runningThread + THREAD_TOP) >> 2] >> 2;
    const { int32 } = this;
    for (let word = end - 1; word >= from; word--) int32[word + 4] = int32[word];
    this.copyValue(end << 2, from << 2);
  }

  remove(slot: number): void {
    const end = this.int32[(this.runningThread + THREAD_TOP) >> 2] >> 2;
    const { int32 } = this;
    for (let word = (this.addressOfAny(slot) >> 2) + 4; word < end; word++) int32[word - 4] = int32[word];
    this.pop();
  }

  protected absolute(slot: number): number {
    return slot < 0 ? this.top + slot : slot;
  }

  /** 0 for a slot that is not in use. */
  protected addressOf(slot: number): number {
    const base = this.int32[(this.runningThread + THREAD_BASE) >> 2];
    const top = this.int32[(this.runningThread + THREAD_TOP) >> 2];
    const address = (slot < 0 ? top : base) + slot * VALUE_SIZE;
    return address >= base && address < top ? address : 0;
  }

  protected addressOfAny(slot: number): number {
    const address = this.addressOf(slot);
    if (address === 0) throw this.argumentError(slot, "value");
    return address;
  }

  protected addressOfType(slot: number, type: LuauType, expected: string): number {
    const address = this.addressOf(slot);
    if (address === 0 || this.int32[(address + VALUE_TYPE) >> 2] !== type) throw this.argumentError(slot, expected);
    return address;
  }

  /** The address of the collected object that a slot refers to. */
  protected pointerAt(slot: number, type: LuauType, expected: string): number {
    return this.int32[this.addressOfType(slot, type, expected) >> 2];
  }

  /** Luau promises a host function only 20 free slots, and never more than 8,000. */
  protected reserve(count: number): void {
    const thread = this.runningThread;
    const limit = this.int32[(this.int32[(thread + THREAD_CALL) >> 2] + CALL_TOP) >> 2];
    if (this.int32[(thread + THREAD_TOP) >> 2] + count * VALUE_SIZE <= limit) return;
    if (!this.wasm.lua_checkstack(thread, count)) throw new Error("stack overflow (too many results)");
  }

  /** Returns the address of a new slot, whose payload the caller fills at once. */
  protected pushSlot(type: LuauType): number {
    this.reserve(1);
    const field = (this.runningThread + THREAD_TOP) >> 2;
    const address = this.int32[field];
    this.int32[field] = address + VALUE_SIZE;
    this.int32[(address + VALUE_TYPE) >> 2] = type;
    return address;
  }

  protected pushPointer(type: LuauType, pointer: number): void {
    const address = this.pushSlot(type);
    this.int32[address >> 2] = pointer;
  }

  protected copyValue(from: number, to: number): void {
    const { int32 } = this;
    for (let word = 0; word < 4; word++) int32[(to >> 2) + word] = int32[(from >> 2) + word];
  }

  typeAt(slot: number): LuauType {
    const address = this.addressOf(slot);
    return address === 0 ? LuauType.None : (this.int32[(address + VALUE_TYPE) >> 2] as LuauType);
  }

  isNil(slot: number): boolean {
    return this.typeAt(slot) <= LuauType.Nil;
  }

  isTruthy(slot: number): boolean {
    return this.typeAt(slot) === LuauType.Boolean ? this.readBoolean(slot) : !this.isNil(slot);
  }

  identity(slot: number): number {
    return this.typeAt(slot) < LuauType.String ? 0 : this.int32[this.addressOf(slot) >> 2];
  }

  readBoolean(slot: number): boolean {
    return this.int32[this.addressOfType(slot, LuauType.Boolean, "boolean") >> 2] !== 0;
  }

  readNumber(slot: number): number {
    return this.float64[this.addressOfType(slot, LuauType.Number, "number") >> 3];
  }

  readVector(slot: number): Vector {
    const at = this.addressOfType(slot, LuauType.Vector, "Vector3") >> 2;
    return [this.float32[at], this.float32[at + 1], this.float32[at + 2]];
  }

  private decode(string: number): string {
    const start = string + STRING_DATA;
    return this.bytes.toString("utf8", start, start + this.int32[(string + STRING_LENGTH) >> 2]);
  }

  /** Luau interns strings, so a number written on one finds its decoded form for as long as it lives. */
  private decodeName(string: number): string {
    const known = this.int16[(string + STRING_ATOM) >> 1];
    if (known >= 0) return this.namesByAtom[known];
    const name = this.decode(string);
    let atom = this.atomsByName.get(name);
    if (atom === undefined) {
      if (this.namesByAtom.length > MAX_ATOM || name.length > MAX_NAME_SIZE) return name;
      // As a property key it is interned by V8 too, which makes comparisons and lookups cheap.
      atom = this.namesByAtom.push(Object.keys({ [name]: 0 })[0]) - 1;
      this.atomsByName.set(name, atom);
    }
    this.int16[(string + STRING_ATOM) >> 1] = atom;
    return this.namesByAtom[atom];
  }

  readString(slot: number): string {
    return this.decode(this.pointerAt(slot, LuauType.String, "string"));
  }

  readName(slot: number): string {
    return this.decodeName(this.pointerAt(slot, LuauType.String, "string"));
  }

  get methodName(): string {
    const string = this.int32[(this.runningThread + THREAD_METHOD_NAME) >> 2];
    return string === 0 ? "" : this.decodeName(string);
  }

  readLossless(slot: number): LuauString {
    const text = this.readString(slot);
    return text.includes("\ufffd") && !isUtf8(this.viewBytes(slot)) ? this.readBytes(slot) : text;
  }

  readBytes(slot: number): Uint8Array {
    return new Uint8Array(this.viewBytes(slot));
  }

  private viewBytes(slot: number): Uint8Array {
    const isBuffer = this.typeAt(slot) === LuauType.Buffer;
    const start = this.identity(slot) + (isBuffer ? BUFFER_DATA : STRING_DATA);
    return this.bytes.subarray(start, start + this.byteLength(slot));
  }

  protected byteLength(slot: number): number {
    if (this.typeAt(slot) === LuauType.Buffer) return this.int32[(this.identity(slot) + BUFFER_LENGTH) >> 2];
    return this.int32[(this.pointerAt(slot, LuauType.String, "string") + STRING_LENGTH) >> 2];
  }

  pushNil(): void {
    this.pushSlot(LuauType.Nil);
  }

  pushBoolean(value: boolean): void {
    this.pushPointer(LuauType.Boolean, value ? 1 : 0);
  }

  pushNumber(value: number): void {
    const address = this.pushSlot(LuauType.Number);
    this.float64[address >> 3] = value;
  }

  pushVector(x: number, y: number, z: number): void {
    const at = this.pushSlot(LuauType.Vector) >> 2;
    this.float32[at] = x;
    this.float32[at + 1] = y;
    this.float32[at + 2] = z;
  }

  pushString(value: LuauString): void {
    this.reserve(1);
    if (typeof value === "string" && value.length * 3 < SCRATCH_SIZE) {
      this.wasm.lua_pushlstring(this.runningThread, this.scratch, this.writeScratch(value));
      return;
    }
    const size = Buffer.byteLength(value);
    const address = this.allocate(value, size);
    try {
      this.wasm.lua_pushlstring(this.runningThread, address, size);
    } finally {
      this.wasm.free(address);
    }
  }

  private writeScratch(text: string): number {
    const { bytes, scratch } = this;
    if (text.length > SHORT_TEXT) return bytes.write(text, scratch, SCRATCH_SIZE);
    for (let position = 0; position < text.length; position++) {
      const code = text.charCodeAt(position);
      if (code > 0x7f) return bytes.write(text, scratch, SCRATCH_SIZE);
      bytes[scratch + position] = code;
    }
    return text.length;
  }

  pushBuffer(content: Uint8Array): void {
    this.reserve(1);
    const data = this.wasm.lua_newbuffer(this.runningThread, content.length);
    this.bytes.set(content, data);
  }

  pushCopy(slot: number): void {
    this.reserve(1);
    const from = this.addressOfAny(slot);
    this.copyValue(from, this.pushSlot(LuauType.Nil));
  }
}
