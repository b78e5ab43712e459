import { fileURLToPath } from 'node:url';
import type { IntakeObject } from '../../core/release/intake-types.ts';
import { printScenarios } from '../../core/scenario/scenario.ts';
import { openBrowser } from './open-browser.ts';
import type { Options } from './parse-arguments.ts';
import { reportMistakes } from './report-mistakes.ts';
import { serveSite } from './serve-site.ts';
import { EXIT, styled } from './terminal.ts';

// The built command is in dist/cli.
const SITE = '../site';

/** Serves until it is interrupted. Input with mistakes is opened too, since the page is the place to mend it. */
export async function pageCommand(objects: readonly IntakeObject[], { port, open }: Options): Promise<number> {
  const handoff = objects.length === 0 ? undefined : printScenarios(objects.map(({ scenario }) => scenario));
  const { address } = await serveSite({ folder: fileURLToPath(new URL(SITE, import.meta.url)), handoff, port });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());
  console.log(`SSA Explorer is at ${styled(address, 'cyan')}\nPress Ctrl+C to stop.`);
  if (open) openBrowser(address);
  for (const object of objects) reportMistakes(object);
  return EXIT.applies;
}
