#!/usr/bin/env node
import { withCompileCache } from '../base/compile-cache.ts';

await withCompileCache(() => import('./program.ts'));
