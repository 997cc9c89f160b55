#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import yargs from 'yargs';
import { badInput, explain } from '../base/errors.ts';
import { VERSION } from '../base/package.ts';
import agreement from './commands/agreement.ts';
import audit from './commands/audit.ts';
import check from './commands/check.ts';
import exportModels from './commands/export.ts';
import extract from './commands/extract.ts';
import fuzz from './commands/fuzz.ts';
import init from './commands/init.ts';
import merge from './commands/merge.ts';
import motion from './commands/motion.ts';
import mutate from './commands/mutate.ts';
import paper from './commands/paper.ts';
import pin from './commands/pin.ts';
import prove from './commands/prove.ts';
import replay from './commands/replay.ts';
import sample from './commands/sample.ts';
import sweep from './commands/sweep.ts';
import verify from './commands/verify.ts';
import { tell } from './terminal.ts';

/** The commands, under the user who needs them. */
const GROUPS = {
  'Test your own code': [init, prove, sweep, fuzz, mutate, replay, pin],
  'Reproduce and audit a result': [paper, audit, merge, verify],
  'Check driving labels': [check, extract, motion, sample, agreement, exportModels],
};

// yargs lists commands under one heading only, so they go in its epilogue, where a tab starts a column.
const OVERVIEW = Object.entries(GROUPS).flatMap(([heading, commands]) => [
  `${heading}:`,
  ...commands.map(({ usage, summary }) => `  stepsweep ${usage}\t  ${summary}`),
  '',
]);

// Most runs last well under a second. V8's default is to optimise so eagerly that, on few cores, its
// compiler threads cost such a run more than they save it. Hot loops still get there within milliseconds.
setFlagsFromString('--invocation-count-for-turbofan=30000');

// Nor is it worth collecting garbage often while the heap is small.
setFlagsFromString('--semi-space-growth-factor=16');

// A failure to print the result is reported where it is written. One to print progress must not stop the work.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  // The work runs after parsing, since yargs lays out the whole help text before any async handler.
  let chosen: (() => Promise<void>) | undefined;
  yargs(process.argv.slice(2))
    .scriptName('stepsweep')
    .locale('en')
    .parserConfiguration({ 'greedy-arrays': false, 'dot-notation': false })
    .usage('$0 <command>')
    .command(
      Object.values(GROUPS)
        .flat()
        .map((command) => command.module((work) => (chosen = work))),
    )
    .epilogue([...OVERVIEW, 'Add --help to a command to see its options, with examples.'].join('\n'))
    .option('json', { type: 'boolean', describe: 'Print one JSON document on standard output' })
    .demandCommand(1, 'name a command')
    .strict()
    .recommendCommands()
    .version(VERSION)
    .wrap(Math.min(110, process.stdout.columns || 110))
    .fail((message) => {
      throw badInput(`${message}\nAdd --help to see the options, with examples.`);
    })
    .parseSync();
  await chosen?.();
} catch (error) {
  const { status, message } = explain(error);
  tell(`stepsweep: ${message}`);
  process.exitCode = status;
}
