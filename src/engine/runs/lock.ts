// One process to a run's folder. Each contender leaves its own file and then looks for others', so
// two can never both win, and a file left by a killed process holds nobody up.
import { readdirSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { resolve } from 'node:path';
import { badInput, codeOf } from '../../base/errors.ts';

const HEARTBEAT_MILLISECONDS = 5000;
/** A holder on another machine cannot be asked, so it counts as gone after this long a silence. */
const STALE_MILLISECONDS = 60_000;

const held = new Set<string>();

function isAlive(path: string, pid: number, host: string): boolean {
  const touched = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (host !== hostname()) return Date.now() - touched < STALE_MILLISECONDS;
  try {
    // A lock from before the last boot names a process number that may since have been reused.
    return touched > Date.now() - uptime() * 1000 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Takes the folder, and gives the function that lets go of it. */
export function lock(folder: string): () => void {
  const name = `lock-${process.pid}@${hostname()}`;
  const own = resolve(folder, name);
  const inUse = (holder: string) => badInput(`${folder} is in use by process ${holder}`);
  if (held.has(own)) throw inUse(`${process.pid}, this one`);
  writeFileSync(own, '');
  held.add(own);
  const heartbeat = setInterval(() => {
    utimes(own, new Date(), new Date(), () => undefined);
  }, HEARTBEAT_MILLISECONDS).unref();
  const release = () => {
    clearInterval(heartbeat);
    held.delete(own);
    rmSync(own, { force: true });
  };

  for (const other of readdirSync(folder)) {
    const match = /^lock-(\d+)@(.*)$/.exec(other);
    if (!match || other === name) continue;
    const path = resolve(folder, other);
    if (isAlive(path, Number(match[1]), match[2])) {
      release();
      throw inUse(`${match[1]} on ${match[2]}`);
    }
    rmSync(path, { force: true });
  }
  return release;
}
