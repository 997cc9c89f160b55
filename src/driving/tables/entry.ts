/** One record of a file. It is parsed only when read, so a bad one does not lose the others. */
export interface Entry<T = unknown> {
  /** The file and the place in it, for messages. */
  readonly place: string;
  readonly read: () => T;
  /** As much as can be made of a record that cannot be read. */
  readonly salvage?: () => T;
}

export type Row = Readonly<Record<string, unknown>>;

export const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
