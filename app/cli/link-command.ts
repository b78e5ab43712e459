import { makeLink } from '../../core/share/make-link.ts';
import type { CommandLine } from './arguments.ts';
import { gatherInput, reportMistakes } from './read-input.ts';
import { EXIT, print, printError } from './terminal.ts';

/** Standard output gets nothing but the links, one line an object. */
export async function linkCommand(commandLine: CommandLine): Promise<number> {
  const { plan, masker } = await gatherInput(commandLine);
  const links = plan.objects.map((object) => {
    const { link, masked, unreadable, differs } = makeLink(object.scenario, { base: commandLine.base, masker });
    reportMistakes(object);
    if (unreadable.length > 0)
      throw new Error(
        `No link was made: text that cannot be read cannot be masked (${object.label}, ${unreadable.join(', ')}).`,
      );
    // The scenario alone would show a create.
    if (object.fate === 'missing' && object.scenario.steps.length > 0 && !object.scenario.error)
      throw new Error(`No link was made for ${object.label}. ${object.why}`);
    if (masked.length > 0) printError(`Masked in ${object.label}:\n  ${masked.join('\n  ')}`);
    if (differs) printError(`${object.label}: ${differs}`);
    return link;
  });
  await print(links.join('\n'));
  return EXIT.applies;
}
