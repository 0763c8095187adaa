/** `edit`, `server`, or `client1` to `client8`. */
export type Role = "edit" | "server" | `client${number}`;

/** Where a call ran. */
export interface PlaceLabel {
  id: string;
  name: string;
  role: Role;
  headless: boolean;
}
