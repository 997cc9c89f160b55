import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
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

function programOf(groups: Record<string, Command[]>): Command {
  const program = new Command('stepsweep')
    .option('--json', 'Print one JSON document on standard output')
    .version(VERSION, '-v, --version', 'Show the version')
    .helpOption('-h, --help', 'Show this help')
    .addHelpText('after', '\nAdd --help to a command to see its options, with examples.')
    .configureHelp({
      showGlobalOptions: true,
      // This leaves out `help`, which belongs to no group.
      visibleCommands: ({ commands }) => [...commands],
      subcommandTerm: (each) => `stepsweep ${each.name()} ${each.usage().replace('[options]', '').trim()}`,
    })
    .configureOutput({
      getOutHelpWidth: () => Math.min(110, process.stdout.columns || 110),
      outputError: () => undefined,
    })
    .exitOverride();
  for (const [heading, commands] of Object.entries(groups))
    for (const each of commands)
      program.addCommand(each.copyInheritedSettings(program).helpGroup(`${heading}:`));
  return program;
}

/** The parser also throws once it has shown the help or the version. */
function rethrowAsUsage(error: unknown): void {
  if (!(error instanceof CommanderError)) throw error;
  if (error.exitCode === 0) return;
  if (error.code === 'commander.help') throw badInput('name a command');
  throw badInput(`${error.message.replace(/^error: /, '')}\nAdd --help to see the options, with examples.`);
}

// Most runs are short, and it is not worth collecting garbage often while the heap is small.
setFlagsFromString('--semi-space-growth-factor=16');

// A failure to print the result is reported where it is written. One to print progress must not stop the work.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await programOf(GROUPS).parseAsync().catch(rethrowAsUsage);
} catch (error) {
  const { status, message } = explain(error);
  tell(`stepsweep: ${message}`);
  process.exitCode = status;
}
