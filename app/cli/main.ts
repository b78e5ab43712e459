import manifest from '../../package.json' with { type: 'json' };
import { type CommandLine, HELP, parseArguments } from './arguments.ts';
import { EXIT, InputError, print, printError } from './terminal.ts';

const printed = (text: string) => (): Promise<number> => print(text).then(() => EXIT.applies);

// Each command loads only its own part of the core.
const COMMANDS: Record<CommandLine['command'], (commandLine: CommandLine) => Promise<number>> = {
  run: async (commandLine) => (await import('./run-command.ts')).runCommand(commandLine),
  owners: async (commandLine) => (await import('./owners-command.ts')).ownersCommand(commandLine),
  link: async (commandLine) => (await import('./link-command.ts')).linkCommand(commandLine),
  page: async (commandLine) => (await import('./page-command.ts')).pageCommand(commandLine),
  help: printed(HELP),
  version: printed(manifest.version),
};

async function main(): Promise<number> {
  let commandLine: CommandLine | undefined;
  try {
    commandLine = parseArguments(process.argv.slice(2));
    return await COMMANDS[commandLine.command](commandLine);
  } catch (error) {
    const problems = error instanceof InputError ? error.problems : [{ message: (error as Error).message }];
    const lines = problems.map(({ message, origin }) => printError(message, origin));
    if (commandLine?.command === 'run') await printNoAnswer(lines.join('\n'), commandLine).catch(() => {});
    return EXIT.unusable;
  }
}

/** A program or a pull request that gets only standard output must not take an empty one for a pass. */
async function printNoAnswer(cause: string, { format }: CommandLine): Promise<void> {
  const verdict = { kind: 'unknown', harm: 'unknown', sentence: `No prediction. ${cause}` };
  if (format === 'json') await print(JSON.stringify({ fate: 'unknown', verdict, findings: [], steps: [] }));
  if (format === 'markdown') await print(`❓ **No prediction.**\n\n${cause.replace(/^/gm, '    ')}`);
}

main().then((status) => {
  process.exitCode = status;
});
