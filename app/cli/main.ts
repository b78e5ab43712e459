#!/usr/bin/env node
import { EMPTY_RELEASE } from '../../core/release/release.ts';
import manifest from '../../package.json' with { type: 'json' };

import { HELP, parseArguments } from './arguments.ts';
import { EXIT, printError } from './terminal.ts';

// The core is loaded only when there is input for it, and each command loads only its own part.
async function main(): Promise<number> {
  const options = parseArguments(process.argv.slice(2));
  if (options.help || options.version) {
    console.log(options.help ? HELP : manifest.version);
    return EXIT.applies;
  }
  const release =
    options.files.length === 0 ? EMPTY_RELEASE : await (await import('./read-input.ts')).gatherRelease(options);
  if (options.command === 'run') return (await import('./run-command.ts')).runCommand(release, options);
  if (options.command === 'link') return (await import('./link-command.ts')).linkCommand(release, options);
  return (await import('./page-command.ts')).pageCommand(release, options);
}

// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

main().then(
  (code) => {
    process.exitCode = code;
  },
  (error: Error) => {
    printError(error.message);
    process.exitCode = EXIT.unusable;
  },
);
