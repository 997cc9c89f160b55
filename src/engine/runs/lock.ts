// One process to a run's folder. Each contender leaves its own file and then looks for others', so
// two can never both win. A holder that the system cannot be asked about is judged by its heartbeat:
// by whether its file changes while we watch, so that no two clocks are ever compared.
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { badInput, codeOf, unfinished } from '../../base/errors.ts';
import { isRunning, ownIdentity } from './process-identity.ts';

export interface Lock {
  /** Throws if the folder was taken over, as it may be while a holder on another host is suspended. */
  check(): void;
  release(): void;
}

const BEAT_MILLISECONDS = 1000;
const SILENT_BEATS = 15;

/** lock-PID@HOST+SPACE-STARTED-NONCE. Earlier releases end the name at the host. */
const NAME = /^lock-(\d+)@(.*?)(?:\+(\w*)-(\d*)-\w+)?$/;

/** It has a thread to itself, so that it goes on while the holder is busy. Mode r+ never makes the file again. */
const HEARTBEAT = `
  const { path, interval } = require('node:worker_threads').workerData;
  let beats = 0;
  setInterval(() => require('node:fs').writeFile(path, String(++beats), { flag: 'r+' }, () => {}), interval);`;

/** Opening the file makes a network file system refresh its cache. Earlier releases change only the time. */
function pulseOf(path: string): string | undefined {
  try {
    return `${readFileSync(path, 'utf8')} ${statSync(path).mtimeMs}`;
  } catch (error) {
    if (['ENOENT', 'ESTALE'].includes(codeOf(error) ?? '')) return undefined;
    throw error;
  }
}

async function isBeating(path: string, interval: number): Promise<boolean> {
  const first = pulseOf(path);
  for (let beat = 0; first !== undefined && beat < SILENT_BEATS; beat++) {
    await sleep(interval);
    const pulse = pulseOf(path);
    if (pulse !== first) return pulse !== undefined;
  }
  return false;
}

async function evictIfDead(folder: string, name: string, interval: number): Promise<void> {
  const match = NAME.exec(name);
  if (!match) return;
  const [, pid, host, space = '', started = ''] = match;
  const path = resolve(folder, name);
  if (isRunning({ pid: Number(pid), space, started }) ?? (await isBeating(path, interval)))
    throw badInput(`${folder} is in use by process ${pid} on ${host}`);
  rmSync(path, { force: true });
}

export async function lock(folder: string, interval = BEAT_MILLISECONDS): Promise<Lock> {
  const { pid, space, started } = ownIdentity();
  const name = `lock-${pid}@${encodeURIComponent(hostname())}+${space}-${started}-${randomBytes(4).toString('hex')}`;
  const path = resolve(folder, name);
  writeFileSync(path, '');
  const heartbeat = new Worker(HEARTBEAT, { eval: true, execArgv: [], workerData: { path, interval } });
  heartbeat.unref();
  const held: Lock = {
    check() {
      if (!existsSync(path)) throw unfinished(`${folder} was removed, or taken over by another process`);
    },
    release() {
      void heartbeat.terminate();
      rmSync(path, { force: true });
    },
  };
  try {
    const others = readdirSync(folder).filter((other) => other !== name);
    await Promise.all(others.map((other) => evictIfDead(folder, other, interval)));
    return held;
  } catch (error) {
    held.release();
    throw error;
  }
}
