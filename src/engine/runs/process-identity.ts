// Tells one process from every other. Its number cannot: numbers are reused, and each container has its own.
import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { codeOf } from '../../base/errors.ts';
import { sha256 } from '../../base/hashes.ts';

export interface ProcessIdentity {
  readonly pid: number;
  /** Where the number means this process. On Linux that is one boot and one namespace; elsewhere, one host. */
  readonly space: string;
  /** When it started, in ticks since the boot. Empty where the system does not say. */
  readonly started: string;
}

/** Fields 3 and 22 of proc_pid_stat(5). The name before them may hold anything. */
function statusOf(pid: number): { state: string; started: string } | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return { state: fields[0], started: fields[19] };
  } catch {
    return undefined;
  }
}

function ownSpace(): string {
  if (process.platform !== 'linux') return hostname();
  try {
    // A /proc that was mounted in another namespace describes other processes.
    if (readlinkSync('/proc/self') !== `${process.pid}`) return '';
    const namespaces = ['/proc/self/ns/pid', '/proc/self/ns/time'].filter(existsSync);
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8');
    return boot + namespaces.map((path) => readlinkSync(path)).join();
  } catch {
    return '';
  }
}

export function ownIdentity(): ProcessIdentity {
  const [{ pid }, space] = [process, ownSpace()];
  return { pid, space: space && sha256(space).slice(0, 16), started: statusOf(pid)?.started ?? '' };
}

/** Undefined if the system cannot say. */
export function isRunning({ pid, space, started }: ProcessIdentity): boolean | undefined {
  if (!space || space !== ownIdentity().space) return undefined;
  const status = statusOf(pid);
  // A zombie has ended, though its parent has not yet heard.
  if (status) return status.started === started && status.state !== 'Z';
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) === 'ESRCH') return false;
  }
  return undefined;
}
