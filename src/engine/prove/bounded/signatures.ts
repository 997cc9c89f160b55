// Bit-parallel simulation of a growing circuit, and the classes of nodes that it has not told apart.
import { FALSE, isNegated, nodeOf, type Circuit, type Gate } from '../../compiler/circuit/circuit.ts';
import { lanesOf, randomWords, SETTINGS_AT_ONCE, simulate } from '../../compiler/circuit/simulation.ts';

/** For each word of random patterns: a bit differs from the same bit of the event before with a chance of 2^-n. Long runs of like events reach deep states. */
const STEADINESS = [1, 1, 2, 2, 3, 4, 5, 6];

export class Signatures {
  /** For each word of 32 patterns, the value of each node. The last word is being filled with counterexamples. */
  #words: Int32Array[];
  #lanesFilled = 0;
  /** By node: a hash of all the other words, which a node shares with its negation. */
  #hashes = new Int32Array(1024);
  /** The representatives, as a hash table with chaining. The constant is one, so 0 marks no end. */
  #buckets = new Int32Array(1024).fill(-1);
  #chains = new Int32Array(1024);
  readonly #representatives: number[] = [];
  readonly #inputs: number[] = [];
  #simulated = 1;
  /** The patterns change only how fast the answer comes. */
  readonly #random = randomWords('signatures');

  constructor(private readonly circuit: Circuit) {
    this.#words = Array.from({ length: STEADINESS.length + 1 }, () => new Int32Array(this.#hashes.length));
    this.addRepresentative(nodeOf(FALSE));
  }

  /** Gives patterns to the circuit's latest node, a bit of an event. `before` is its like in the event before. */
  addInput(node: number, before: number | undefined): void {
    this.#makeRoom();
    this.#words.forEach((word, index) => {
      let flips = this.#random();
      const steadiness = before === undefined ? 1 : (STEADINESS.at(index) ?? 1 + (index % 4));
      for (let draws = 1; draws < steadiness; draws++) flips &= this.#random();
      word[node] = word[before ?? 0] ^ flips;
    });
    this.#inputs.push(node);
    this.#simulateNew();
    this.addRepresentative(node);
  }

  /** A representative, or its negation, that agrees with a node on every pattern. */
  candidateFor(node: number): Gate | undefined {
    this.#simulateNew();
    const first = this.#words[0];
    const last = this.#words[this.#words.length - 1];
    const hash = this.#hashes[node];
    for (
      let other = this.#buckets[hash & (this.#buckets.length - 1)];
      other >= 0;
      other = this.#chains[other]
    ) {
      const phase = (first[node] ^ first[other]) & 1;
      if (this.#hashes[other] === hash && (last[other] ^ -phase) === last[node]) return 2 * other + phase;
    }
    return undefined;
  }

  addRepresentative(node: number): void {
    this.#representatives.push(node);
    this.#file(node);
  }

  isEverTrue(gate: Gate): boolean {
    return this.#words.some((word) => lanesOf(word, gate) !== 0);
  }

  /** Adds a pattern in which some inputs hold. The others are random. */
  refine(inputs: readonly Gate[]): void {
    if (this.#lanesFilled === SETTINGS_AT_ONCE) this.#beginWord();
    const word = this.#words[this.#words.length - 1];
    const lane = 1 << this.#lanesFilled++;
    for (const input of inputs)
      word[nodeOf(input)] = isNegated(input) ? word[nodeOf(input)] & ~lane : word[nodeOf(input)] | lane;
    simulate(this.circuit, word, this.#simulated);
  }

  #beginWord(): void {
    const full = this.#words[this.#words.length - 1];
    for (let node = 1; node < this.#simulated; node++) this.#mix(node, full);
    this.#fileAll();
    const word = new Int32Array(full.length);
    for (const input of this.#inputs) word[input] = this.#random();
    this.#words.push(word);
    this.#lanesFilled = 0;
  }

  #simulateNew(): void {
    this.#makeRoom();
    const words = this.#words;
    for (; this.#simulated < this.circuit.size; this.#simulated++) {
      const node = this.#simulated;
      const a = this.circuit.left[node];
      const b = this.circuit.right[node];
      for (let index = 0; index < words.length; index++) {
        const word = words[index];
        if (a !== FALSE) word[node] = lanesOf(word, a) & lanesOf(word, b);
        if (index < words.length - 1) this.#mix(node, word);
      }
    }
  }

  /** It leaves a hash of 0 as it is for a word of zeros, so the constant's never changes. */
  #mix(node: number, word: Int32Array): void {
    const hash = Math.imul(this.#hashes[node] ^ word[node] ^ -(this.#words[0][node] & 1), 0x9e3779b1);
    this.#hashes[node] = hash ^ (hash >>> 15);
  }

  #file(node: number): void {
    const bucket = this.#hashes[node] & (this.#buckets.length - 1);
    this.#chains[node] = this.#buckets[bucket];
    this.#buckets[bucket] = node;
  }

  #fileAll(): void {
    this.#buckets.fill(-1);
    for (const node of this.#representatives) this.#file(node);
  }

  #makeRoom(): void {
    if (this.circuit.size <= this.#hashes.length) return;
    const capacity = 2 ** Math.ceil(Math.log2(this.circuit.size));
    const grown = (array: Int32Array) => {
      const larger = new Int32Array(capacity);
      larger.set(array);
      return larger;
    };
    this.#words = this.#words.map(grown);
    this.#hashes = grown(this.#hashes);
    this.#buckets = new Int32Array(capacity);
    this.#chains = new Int32Array(capacity);
    this.#fileAll();
  }
}
