/** One record of a file. It is parsed only when read, so a bad one does not lose the others. */
export interface Entry<T = unknown> {
  /** The file and the place in it, for messages. */
  readonly place: string;
  /** The scene that it belongs to, where that is known without reading it. */
  readonly scene?: string;
  readonly read: () => T;
}

export type Row = Readonly<Record<string, unknown>>;

export const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
