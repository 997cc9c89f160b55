const DECAY = 0.95;
const RESCALE_AT = 1e100;

/** Nodes by how much they have taken part in recent conflicts (VSIDS), and among equals the latest first. */
export class ActivityHeap {
  #heap = new Int32Array(0);
  #size = 0;
  /** By node. A place counts from 1, and is 0 for a node that is not in the heap. */
  #places = new Int32Array(0);
  #activities = new Float64Array(0);
  #increment = 1;
  #bumped: number[] = [];

  /** Begins again with no nodes and no activity, and room for nodes below some number. */
  reset(capacity: number): void {
    for (; this.#size > 0; this.#size--) this.#places[this.#heap[this.#size]] = 0;
    for (let node; (node = this.#bumped.pop()) !== undefined;) this.#activities[node] = 0;
    this.#increment = 1;
    if (capacity <= this.#places.length) return;
    this.#heap = new Int32Array(capacity + 1);
    this.#places = new Int32Array(capacity);
    this.#activities = new Float64Array(capacity);
  }

  activityOf(node: number): number {
    return this.#activities[node];
  }

  #precedes(a: number, b: number): boolean {
    const activities = this.#activities;
    return activities[a] > activities[b] || (activities[a] === activities[b] && a > b);
  }

  add(node: number): void {
    if (this.#places[node] === 0) this.#raise(node, ++this.#size);
  }

  /** The first node, or 0 if there is none. */
  pop(): number {
    if (this.#size === 0) return 0;
    const heap = this.#heap;
    const top = heap[1];
    const last = heap[this.#size--];
    let place = 1;
    for (let child; (child = 2 * place) <= this.#size; place = child) {
      if (child < this.#size && this.#precedes(heap[child + 1], heap[child])) child++;
      if (this.#precedes(last, heap[child])) break;
      this.#put(heap[child], place);
    }
    this.#put(last, place);
    this.#places[top] = 0;
    return top;
  }

  bump(node: number): void {
    if (this.#activities[node] === 0) this.#bumped.push(node);
    this.#activities[node] += this.#increment;
    if (this.#places[node] > 0) this.#raise(node, this.#places[node]);
  }

  decay(): void {
    if ((this.#increment /= DECAY) < RESCALE_AT) return;
    for (const node of this.#bumped) this.#activities[node] /= RESCALE_AT;
    this.#increment /= RESCALE_AT;
  }

  #raise(node: number, from: number): void {
    let place = from;
    for (; place > 1 && this.#precedes(node, this.#heap[place >> 1]); place >>= 1)
      this.#put(this.#heap[place >> 1], place);
    this.#put(node, place);
  }

  #put(node: number, place: number): void {
    this.#heap[place] = node;
    this.#places[node] = place;
  }
}
