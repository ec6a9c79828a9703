/** A set of items that yields the one of the lowest height first. Heights are small integers. */
export class PendingQueue<Item> {
  readonly #heights = new Map<Item, number>();
  /** By height. An item that was deleted or moved stays in its old bucket until it reaches the end. */
  readonly #buckets: Item[][] = [];

  get size(): number {
    return this.#heights.size;
  }

  has(item: Item): boolean {
    return this.#heights.has(item);
  }

  add(item: Item, height: number): void {
    if (this.#heights.get(item) === height) return;
    this.#heights.set(item, height);
    while (this.#buckets.length <= height) this.#buckets.push([]);
    this.#buckets[height]!.push(item);
  }

  delete(item: Item): void {
    this.#heights.delete(item);
  }

  /** Returns an item of the lowest height, without removing it. */
  peek(): Item | undefined {
    for (const [height, bucket] of this.#buckets.entries()) {
      while (bucket.length > 0 && this.#heights.get(bucket.at(-1)!) !== height) bucket.pop();
      if (bucket.length > 0) return bucket.at(-1);
    }
    return undefined;
  }

  /** Whether an item's height is lower than `height`. */
  hasItemBelow(height: number): boolean {
    return this.#heights.size > 0 && this.#heights.get(this.peek()!)! < height;
  }
}
