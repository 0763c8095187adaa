// The private layout of one binary: Luau 0.711 for wasm32, as built in luau-web 1.4.0. All offsets are in bytes.
// The build checks the hash, and each VM checks a sample of the offsets when it starts.

export const BINARY_SHA256 = "922ec950bb3c30604cf06654ad554cded3a43d7d65378f292aefe506c0b2903b";

/** Luau's own functions, by index in the binary, which does not export them. */
export const C_API_FUNCTIONS = {
  lua_checkstack: 237,
  lua_newthread: 242,
  lua_pushlstring: 262,
  lua_pushcclosurek: 265,
  lua_rawget: 269,
  lua_rawgeti: 270,
  lua_createtable: 271,
  lua_rawset: 278,
  lua_rawseti: 279,
  lua_setmetatable: 280,
  lua_setfenv: 281,
  lua_error: 285,
  lua_concat: 287,
  lua_newbuffer: 289,
  lua_ref: 290,
  luaD_pcall: 312,
  luaC_step: 319,
  luaL_where: 333,
  luaH_getn: 548,
  luaU_newudata: 577,
};

export const PAGE_SIZE = 65536;
/** One page short of 2 GiB, so that every address is a positive 32-bit integer. */
export const MAX_MEMORY_PAGES = 32767;

/** Slots of the function table. */
export const CALL_FUNCTION = 155;
export const LOAD_BYTECODE_FUNCTION = 451;

/** The argument of LOAD_BYTECODE_FUNCTION. */
export const LOAD_BYTES = 28;
export const LOAD_SIZE = 32;

/** A C++ CompileError. */
export const COMPILE_ERROR_LINE = 4;
export const COMPILE_ERROR_MESSAGE = 20;
/** In a C++ string, the top bit of this byte says that the text is elsewhere. */
export const CPP_STRING_FLAGS = 11;

export const REGISTRY_INDEX = -10000;

export const VALUE_SIZE = 16;
export const VALUE_TYPE = 12;

/** Every collected object. */
export const OBJECT_MARKS = 1;
export const WHITE_MARKS = 0b11;

export const THREAD_STATUS = 3;
export const THREAD_TOP = 8;
export const THREAD_BASE = 12;
export const THREAD_GLOBAL = 16;
export const THREAD_CALL = 20;
export const THREAD_STACK = 28;
export const THREAD_FIRST_CALL = 36;
export const THREAD_C_DEPTH = 48;
export const THREAD_YIELDABLE_DEPTH = 50;
export const THREAD_GLOBALS = 56;
export const THREAD_METHOD_NAME = 68;
export const THREAD_HOST_DATA = 72;
export const STATUS_OK = 0;
export const STATUS_YIELDED = 1;

export const CALL_SIZE = 24;
export const CALL_FUNCTION_VALUE = 4;
export const CALL_TOP = 8;

export const GLOBAL_ALLOCATOR = 12;
export const GLOBAL_CURRENT_WHITE = 20;
export const GLOBAL_GC_PHASE = 21;
export const GLOBAL_GC_THRESHOLD = 36;
export const GLOBAL_TOTAL_BYTES = 40;
export const GLOBAL_GC_GOAL = 44;
export const GLOBAL_GC_STEP_MULTIPLIER = 48;
export const GLOBAL_MAIN_THREAD = 388;
export const GLOBAL_ON_INTERRUPT = 676;
export const GLOBAL_ON_NEW_THREAD = 684;
/** One function for each userdata tag. */
export const GLOBAL_DESTRUCTORS = 2288;

/** A 16-bit number that is the host's to use; negative until it does. */
export const STRING_ATOM = 4;
export const STRING_LENGTH = 16;
export const STRING_DATA = 20;

export const BUFFER_LENGTH = 4;
export const BUFFER_DATA = 8;

export const USERDATA_TAG = 3;
export const USERDATA_METATABLE = 8;
export const USERDATA_PAYLOAD = 16;

export const CLOSURE_IS_C = 3;
export const CLOSURE_ENVIRONMENT = 12;
export const CLOSURE_NAME = 24;
export const CLOSURE_UPVALUES = 32;

export const TABLE_IS_FROZEN = 4;
export const TABLE_IS_SAFE_ENVIRONMENT = 5;
export const TABLE_LOG2_NODE_COUNT = 6;
export const TABLE_ARRAY_SIZE = 8;
export const TABLE_METATABLE = 16;
export const TABLE_ARRAY = 20;
export const TABLE_NODES = 24;
/** A node is a value and then a key, whose type shares its field with a link. */
export const NODE_SIZE = 32;
export const NODE_KEY = 16;
export const NODE_KEY_TYPE_MASK = 0xf;
