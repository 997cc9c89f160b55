import { withCompileCache } from '../../base/compile-cache.ts';

export default (await withCompileCache(() => import('./handler.ts'))).handle;
