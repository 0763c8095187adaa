/** One Roblox datatype as plain JSON. `decode(encode(value))` equals `value`. */
export interface Codec<T = defined> {
  /** The accepted forms, as an error message shows them. */
  form: string;
  encode: (value: T) => defined;
  /** Gives undefined for input whose meaning is not certain. The datatype's constructor may also throw. */
  decode: (input: unknown) => T | undefined;
}
