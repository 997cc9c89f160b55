// Test files share a process, so that the source is loaded once. This runs for each of them.
import { afterAll, vi } from 'vitest';
import { removeProjects } from './project.ts';

afterAll(() => {
  removeProjects();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});
