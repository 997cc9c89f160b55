const DECAY = 0.95;
const RESCALE_AT = 1e100;

/** Nodes by how much they have taken part in recent conflicts: the VSIDS order of a SAT solver. */
export class ActivityHeap {
  #heap: number[] = [];
  /** By node. A place is -1 for a node that is not in the heap. */
  readonly #places: number[] = [];
  readonly #activities: number[] = [];
  #increment = 1;

  /** Begins again with some nodes, which keep their activity. */
  reset(nodes: readonly number[]): void {
    for (const node of this.#heap) this.#places[node] = -1;
    this.#heap = [];
    for (const node of nodes) this.add(node);
  }

  add(node: number): void {
    while (this.#places.length <= node) {
      this.#places.push(-1);
      this.#activities.push(0);
    }
    if (this.#places[node] < 0) this.#raise(node, this.#heap.push(node) - 1);
  }

  pop(): number | undefined {
    const [heap, activities] = [this.#heap, this.#activities];
    const [top, last] = [heap[0], heap.pop()];
    if (last === undefined) return undefined;
    let place = 0;
    for (let child; (child = 2 * place + 1) < heap.length; place = child) {
      if (child + 1 < heap.length && activities[heap[child + 1]] > activities[heap[child]]) child++;
      if (activities[heap[child]] <= activities[last]) break;
      this.#put(heap[child], place);
    }
    if (heap.length > 0) this.#put(last, place);
    this.#places[top] = -1;
    return top;
  }

  bump(node: number): void {
    this.#activities[node] += this.#increment;
    if (this.#places[node] >= 0) this.#raise(node, this.#places[node]);
  }

  decay(): void {
    if ((this.#increment /= DECAY) < RESCALE_AT) return;
    for (const node of this.#activities.keys()) this.#activities[node] /= RESCALE_AT;
    this.#increment /= RESCALE_AT;
  }

  #raise(node: number, from: number): void {
    let place = from;
    for (
      let parent;
      place > 0 && this.#activities[this.#heap[(parent = (place - 1) >> 1)]] < this.#activities[node];
      place = parent
    )
      this.#put(this.#heap[parent], place);
    this.#put(node, place);
  }

  #put(node: number, place: number): void {
    this.#heap[place] = node;
    this.#places[node] = place;
  }
}
