import type { LuauVm } from "../../luau/vm/index.js";
import { type Datatype, defineDatatype, type Member } from "./datatype.js";
import { formatDate } from "./date-format.js";
import { numberAt } from "./numbers.js";

// A DateTime is milliseconds since 1970. The engine's local time is UTC.

const EARLIEST = -17_987_443_200_000;
const LATEST = 253_402_300_799_999;
const ISO_DATE = /^\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/;

function inRange(milliseconds: number): number {
  if (milliseconds >= EARLIEST && milliseconds <= LATEST) return Math.floor(milliseconds);
  throw new Error(`UnixTimestampMillis should be between ${EARLIEST} and ${LATEST}`);
}

function fromParts(vm: LuauVm): number {
  const [year, month, ...rest] = [1970, 1, 1, 0, 0, 0, 0].map((fallback, slot) => numberAt(vm, slot, fallback));
  return inRange(Date.UTC(year, month - 1, ...rest));
}

function fromIsoDate(vm: LuauVm): number | undefined {
  const match = ISO_DATE.exec(vm.readString(0));
  if (!match) return undefined;
  const milliseconds = Date.parse(match[0].includes("T") && !match[1] ? `${match[0]}Z` : match[0]);
  return milliseconds >= EARLIEST && milliseconds <= LATEST ? milliseconds : undefined;
}

const pushParts: Member<number> = (vm, self) => {
  const date = new Date(self);
  const parts = {
    Year: date.getUTCFullYear(),
    Month: date.getUTCMonth() + 1,
    Day: date.getUTCDate(),
    Hour: date.getUTCHours(),
    Minute: date.getUTCMinutes(),
    Second: date.getUTCSeconds(),
    Millisecond: date.getUTCMilliseconds(),
  };
  vm.pushTable();
  for (const [name, value] of Object.entries(parts)) {
    vm.pushNumber(value);
    vm.setField(-2, name);
  }
};

const pushFormatted: Member<number> = (vm, self) => vm.pushString(formatDate(self, vm.readString(1), vm.readString(2)));

export const DATE_TIME: Datatype<number> = defineDatatype<number>({
  name: "DateTime",
  constructors: {
    now: (vm) => Math.floor(vm.clock.now()),
    fromUnixTimestamp: (vm) => inRange(Math.trunc(numberAt(vm, 0)) * 1000),
    fromUnixTimestampMillis: (vm) => inRange(numberAt(vm, 0)),
    fromUniversalTime: fromParts,
    fromLocalTime: fromParts,
    fromIsoDate,
  },
  properties: {
    UnixTimestamp: (vm, self) => vm.pushNumber(Math.floor(self / 1000)),
    UnixTimestampMillis: (vm, self) => vm.pushNumber(self),
  },
  methods: {
    ToUniversalTime: pushParts,
    ToLocalTime: pushParts,
    ToIsoDate: (vm, self) => vm.pushString(new Date(self).toISOString().replace(/\.\d+/, "")),
    FormatUniversalTime: pushFormatted,
    FormatLocalTime: pushFormatted,
  },
  format: String,
});
