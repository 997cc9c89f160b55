#!/usr/bin/env node
// npm only warns of a Node that is too old, on which the imports would fail with a stack trace.
import { OLDEST_NODE } from '../base/package.ts';

if (parseInt(process.versions.node) < OLDEST_NODE) {
  console.error(`stepsweep: it needs Node ${OLDEST_NODE} or later, and this is ${process.versions.node}`);
  process.exit(2);
}
const { withCompileCache } = await import('../base/compile-cache.ts');
await withCompileCache(() => import('./program.ts'));
