import { keepIfBadInput } from '../../base/errors.ts';

/** One record of a file. It is parsed only when read, so a bad one does not lose the others. */
export interface Entry<T = unknown> {
  /** The path of the file that it came from. */
  readonly file: string;
  /** The file and the place in it, for messages. */
  readonly place: string;
  readonly read: () => T;
  /** Whether it may hold values that JSON has not, such as bigints and times. */
  readonly isTyped?: boolean;
  /** As much as can be made of a record that cannot be read. */
  readonly salvage?: () => T;
}

/** Records a file at a time. */
export type Batches = AsyncIterable<Iterable<Entry>>;

/** Hears how much of a source has been read: bytes of JSON, rows of a table, or files of a folder. */
export type OnProgress = (done: number, total: number) => void;

export type Row = Readonly<Record<string, unknown>>;

export const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The fields that can still be made out of a bad record. */
export function salvaged({ salvage }: Entry): Row {
  const record = salvage?.();
  return isRow(record) ? record : {};
}

/** Where a file breaks off, the cause is added to `errors`, and what came before it is kept. */
export async function forEachEntry(
  batches: Batches,
  errors: string[],
  use: (entry: Entry) => void,
): Promise<void> {
  try {
    for await (const batch of batches) for (const entry of batch) use(entry);
  } catch (error) {
    keepIfBadInput(errors, error);
  }
}

/** Stands for a part of a file that cannot be read, so that the other parts still are. */
export const failedEntry = (file: string, error: unknown): Entry => ({
  file,
  place: file,
  read() {
    throw error;
  },
});
