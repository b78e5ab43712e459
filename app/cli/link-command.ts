import { plan } from '../../core/release/plan.ts';
import type { Release } from '../../core/release/release.ts';
import { makeLink } from '../../core/share/make-link.ts';
import { type CommandLine, USUAL_PORT } from './arguments.ts';
import { reportMistakes } from './read-input.ts';
import { EXIT, printError } from './terminal.ts';

/** Standard output gets nothing but the links, one line an object. */
export function linkCommand(release: Release, { base = `http://127.0.0.1:${USUAL_PORT}/` }: CommandLine): number {
  const links = plan(release).objects.map((object) => {
    const { link, masked, unreadable } = makeLink(object.scenario, { base });
    reportMistakes(object);
    if (unreadable.length > 0)
      throw new Error(
        `No link was made: text that cannot be read cannot be masked (${object.label}, ${unreadable.join(', ')}).`,
      );
    if (masked.length > 0) printError(`Masked in ${object.label}:\n  ${masked.join('\n  ')}`);
    return link;
  });
  console.log(links.join('\n'));
  return EXIT.applies;
}
