import type { KernelImage } from './build.ts';
import { product } from './digits.ts';
import { loadLibrary } from './native-target.ts';
import type { Instance } from './target.ts';
import { instantiate } from './wasm-target.ts';

/** The bits of a 32-bit word below a place, which may lie outside it. */
const below = (place: number) => (place <= 0 ? 0 : place >= 32 ? -1 : (1 << place) - 1);

/** A kernel on this thread. */
export class Kernel {
  readonly #run: Instance['run'];
  readonly #words: Int32Array;
  readonly #counters: Float64Array;
  /** How many lanes the blocks hold between them. */
  readonly #lanes: number;
  readonly #blockLanes: number;
  readonly #vectorWords: number;
  readonly #outerValues: number[];

  constructor(readonly image: KernelImage) {
    const { executable, vectorBytes } = image;
    const { memory, run } =
      executable.engine === 'native'
        ? loadLibrary(executable.library, executable.memoryBytes)
        : instantiate(executable.module);
    this.#blockLanes = 8 * vectorBytes;
    this.#vectorWords = vectorBytes / 4;
    this.#run = run;
    this.#words = new Int32Array(memory);
    this.#counters = new Float64Array(memory, 0, image.columns + 1);
    this.#lanes = product(image.inner);
    this.#outerValues = image.outer.map(() => 0);
    for (const { at, truth } of image.outer.flatMap(({ inputs }) => inputs))
      this.#words.fill(-truth[0], at / 4, at / 4 + this.#vectorWords);
    this.#fillBlocks();
  }

  /** Adds to `totals` the number of sequences judged, then each column's count. The range must be aligned. */
  count(from: number, to: number, totals: Float64Array): void {
    const { alignment, rows } = this.image;
    const end = (to / alignment) * (alignment / rows);
    this.#counters.fill(0);
    for (let lane = (from / alignment) * (alignment / rows); lane < end;) {
      const first = lane % this.#lanes;
      const last = Math.min(this.#lanes, first + end - lane);
      this.#setOuter((lane - first) / this.#lanes);
      this.#runLanes(first, last);
      lane += last - first;
    }
    this.#counters[0] *= rows;
    for (let index = 0; index < totals.length; index++) totals[index] += this.#counters[index];
  }

  #addressOf(block: number): number {
    return this.image.firstBlock + block * this.image.blockBytes;
  }

  /** Masks out the lanes of a block that lie outside a range. */
  #mask(block: number, from: number, to: number): void {
    for (let word = 0, lane = block * this.#blockLanes; word < this.#vectorWords; word++, lane += 32) {
      this.#words[this.#addressOf(block) / 4 + word] = below(to - lane) & ~below(from - lane);
    }
  }

  #runLanes(from: number, to: number): void {
    if (to - from === this.#lanes) {
      this.#run(this.#addressOf(0), this.#addressOf(Math.ceil(to / this.#blockLanes)));
      return;
    }
    const [first, last] = [Math.floor(from / this.#blockLanes), Math.floor((to - 1) / this.#blockLanes)];
    this.#mask(first, from, to);
    this.#mask(last, from, to);
    this.#run(this.#addressOf(first), this.#addressOf(last + 1));
    this.#mask(first, 0, this.#lanes);
    this.#mask(last, 0, this.#lanes);
  }

  #setOuter(index: number): void {
    const { outer } = this.image;
    for (let place = outer.length - 1; place >= 0; place--) {
      const { radix, inputs } = outer[place];
      const value = index % radix;
      index = (index - value) / radix;
      const before = this.#outerValues[place];
      if (value === before) continue;
      this.#outerValues[place] = value;
      for (const { at, truth } of inputs) {
        if (truth[value] === truth[before]) continue;
        for (let word = 0; word < this.#vectorWords; word++) this.#words[at / 4 + word] = -truth[value];
      }
    }
  }

  #fillBlocks(): void {
    for (let block = 0; block * this.#blockLanes < this.#lanes; block++) this.#mask(block, 0, this.#lanes);
    let stride = this.#lanes;
    for (const { radix, inputs } of this.image.inner) {
      stride /= radix;
      for (const { at, truth } of inputs) {
        for (let lane = 0, value = 0; lane < this.#lanes; lane += stride, value = (value + 1) % radix) {
          if (truth[value]) this.#setLanes(at, lane, lane + stride);
        }
      }
    }
  }

  #setLanes(offset: number, from: number, to: number): void {
    for (let word = from >> 5; word * 32 < to; word++) {
      const address = this.#addressOf(Math.floor(word / this.#vectorWords)) + offset;
      this.#words[address / 4 + (word % this.#vectorWords)] |=
        below(to - word * 32) & ~below(from - word * 32);
    }
  }
}
