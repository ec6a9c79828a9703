/** What `RecordedEntries` reports its reads to. */
export interface EntryReader<Entry> {
  /** Records a read of `name` alone. */
  readEntry(name: string): Entry | undefined;
  /** Records a read of the whole listing. */
  readListing(): ReadonlyMap<string, Entry>;
}

/** A view of a directory's entries, in which a lookup depends on one name and an iteration on all of them. */
export class RecordedEntries<Entry> implements ReadonlyMap<string, Entry> {
  readonly #reader: EntryReader<Entry>;

  constructor(reader: EntryReader<Entry>) {
    this.#reader = reader;
  }

  get(name: string): Entry | undefined {
    return this.#reader.readEntry(name);
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  get size(): number {
    return this.#reader.readListing().size;
  }

  keys(): MapIterator<string> {
    return this.#reader.readListing().keys();
  }

  values(): MapIterator<Entry> {
    return this.#reader.readListing().values();
  }

  entries(): MapIterator<[string, Entry]> {
    return this.#reader.readListing().entries();
  }

  forEach(visit: (entry: Entry, name: string, map: ReadonlyMap<string, Entry>) => void): void {
    for (const [name, entry] of this) visit(entry, name, this);
  }

  [Symbol.iterator](): MapIterator<[string, Entry]> {
    return this.entries();
  }
}
