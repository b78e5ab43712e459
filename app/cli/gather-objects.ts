import { intake } from '../../core/release/intake.ts';
import type { IntakeObject } from '../../core/release/intake-types.ts';
import { fetchLive } from './fetch-live.ts';
import type { Options } from './parse-arguments.ts';
import { readFiles } from './read-files.ts';
import { located, printError } from './terminal.ts';

/** One scenario for each object of the input. Throws if any of the input would be left out. */
export async function gatherObjects(options: Options): Promise<IntakeObject[]> {
  let files = await readFiles(options.files);
  if (options.fromCluster) {
    files = files.map((file) => ({ ...file, role: file.role ?? 'manifest' }));
    files.push(await fetchLive(files, options));
  }
  const { objects, problems } = intake(
    files.filter(({ text, role }) => text !== '' || role !== 'live'),
    options,
  );
  for (const { severity, origin, message } of problems) if (severity === 'note') printError(located(origin, message));
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new Error(errors.map(({ origin, message }) => located(origin, message)).join('\n'));
  if (objects.length === 0) throw new Error('There is no object in the input.');
  return objects;
}
