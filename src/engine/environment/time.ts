// Every way to ask for the time or a random number, answered by the clock of the side that is running.
import { HAS_TEMPORAL } from '../../base/temporal.ts';
import { EPOCH, UPTIME, type Clock, type Source } from './clock.ts';
import { replacing, replacingGetter, standIn, type Callable, type Replacement } from './replacement.ts';
import { running } from './running.ts';
import { timers } from './timers.ts';

const clockFor = (source: Source) => running.tenant?.use(source) as Clock;
const now = () => EPOCH + Math.floor(clockFor('clock').time.elapsed);
const uptime = () => UPTIME + clockFor('clock').time.elapsed;
const nanoseconds = () => BigInt(Math.round(uptime() * 1e6));

function hrtime([since]: unknown[]): number[] {
  const [seconds, rest] = (since as number[] | undefined) ?? [0, 0];
  const passed = Number(nanoseconds()) - seconds * 1e9 - rest;
  return [Math.floor(passed / 1e9), passed % 1e9];
}

function abortLater([delay]: unknown[]): AbortSignal {
  const controller = new AbortController();
  const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
  timers.setTimeout(controller.abort.bind(controller), delay, reason);
  return controller.signal;
}

function temporal(): Replacement[] {
  const { Now, Instant } = Temporal;
  const instant = () => Instant.fromEpochMilliseconds(now());
  const zoned = ([zone = Now.timeZoneId()]: unknown[]) => instant().toZonedDateTimeISO(zone as string);
  return [
    replacing(Now, 'instant', instant),
    replacing(Now, 'zonedDateTimeISO', zoned),
    replacing(Now, 'plainDateTimeISO', (args) => zoned(args).toPlainDateTime()),
    replacing(Now, 'plainDateISO', (args) => zoned(args).toPlainDate()),
    replacing(Now, 'plainTimeISO', (args) => zoned(args).toPlainTime()),
  ];
}

/** A formatter that is given no date takes the present one. */
function formatters(): Replacement[] {
  const { prototype } = Intl.DateTimeFormat;
  const formatNow = ([date = now()]: unknown[], format: Callable, formatter: unknown) =>
    format.call(formatter, date);
  return [
    replacing(prototype, 'formatToParts', formatNow),
    replacingGetter(prototype, 'format', (_, get, formatter) =>
      standIn(get.call(formatter) as Callable, formatNow),
    ),
  ];
}

export function timeReplacements(): Replacement[] {
  const date = new Proxy(Date, {
    apply: (real) => (running.tenant ? new real(now()).toString() : real()),
    construct: (real, args, target): object =>
      Reflect.construct(real, running.tenant && args.length === 0 ? [now()] : args, target) as object,
  });
  const precise = Object.assign(standIn(process.hrtime as Callable, hrtime), {
    bigint: standIn(Reflect.get(process.hrtime, 'bigint'), nanoseconds),
  });
  return [
    replacing(Date, 'now', now),
    [Date.prototype, 'constructor', { value: date }],
    [globalThis, 'Date', { value: date }],
    ...(HAS_TEMPORAL ? temporal() : []),
    ...formatters(),
    replacing(performance, 'now', uptime),
    replacing(process, 'uptime', () => uptime() / 1000),
    [process, 'hrtime', { value: precise }],
    replacing(AbortSignal, 'timeout', abortLater),
    replacing(Math, 'random', () => clockFor('random').random()),
    ...Object.entries(timers).map(([key, value]): Replacement => [globalThis, key, { value }]),
  ];
}
