// The contents of every object that some roots reach. Restoring happens in place, so that closures,
// private fields and the identity of every object are as they were.
import { forEachChild, isObject, read, sameContents, type Contents } from './contents.ts';
import { platformNameOf } from './platform.ts';
import { putBack, putBackPlain } from './put-back.ts';
import { isPlainSince, reshaping } from './unusual.ts';

export class Snapshot {
  readonly objects: object[] = [];
  readonly contents: Contents[] = [];
  /** False if something was reached that cannot be seen into. */
  isWhole = true;
  readonly #reshapings = reshaping.count;

  /** Objects in `outside` are not entered. */
  constructor(roots: readonly unknown[], outside?: { has(target: object): boolean }) {
    const seen = new Set<object>();
    const visit = (target: object) => {
      if (!outside?.has(target) && platformNameOf(target) === undefined) seen.add(target);
    };
    for (const root of roots) if (isObject(root)) visit(root);
    for (const target of seen) {
      const contents = read(target);
      if (typeof contents === 'string') this.isWhole = false;
      else {
        this.objects.push(target);
        this.contents.push(contents);
        forEachChild(contents, visit);
      }
    }
  }

  get hasChanged(): boolean {
    return this.objects.some((target, index) => !sameContents(this.contents[index], read(target)));
  }

  /** Says whether it succeeded. */
  restore(): boolean {
    const { objects, contents } = this;
    const isPlain = isPlainSince(this.#reshapings);
    for (let index = 0; index < objects.length; index++) {
      const was = contents[index];
      if (
        !(isPlain && was.attributes === undefined
          ? putBackPlain(objects[index], was)
          : putBack(objects[index], was))
      )
        return false;
    }
    return true;
  }
}
