import { enableCompileCache, flushCompileCache } from 'node:module';
import { packaged } from './package.ts';

/**
 * Imports stepsweep's own code with V8's bytecode from an earlier start. Node's default place for that is the
 * temporary folder, where another user could plant code. If the package's folder is read-only, nothing is kept.
 */
export async function withCompileCache<Exports>(load: () => Promise<Exports>): Promise<Exports> {
  enableCompileCache(packaged('node_modules/.cache/stepsweep'));
  const exports = await load();
  // A worker is terminated, and so never reaches the exit at which Node would write it.
  flushCompileCache();
  return exports;
}
