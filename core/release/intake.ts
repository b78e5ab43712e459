import { readRelease } from './add-input.ts';
import type { Candidate, Intake, IntakeOptions } from './intake-types.ts';
import { plan } from './plan.ts';
import { partsOf } from './read-file.ts';
import { type InputFile, textAt } from './release.ts';

/** Tells files apart by content, and makes one scenario for each object. It never throws. */
export function intake(files: readonly InputFile[], { manager, force, namespace }: IntakeOptions = {}): Intake {
  const { release, problems } = readRelease(files, { manager, force, namespace });
  const objects = plan(release).objects.map(({ scenario, label, origins }, object) => ({
    scenario,
    label,
    origins: origins.map((origin, step) => {
      const text = textAt(release, { object, step, side: step === 0 ? 'live' : 'manifest' });
      return origin?.verbatim ? { ...origin, text: String(text) } : origin;
    }),
  }));
  return { objects, problems: problems as Intake['problems'] };
}

export function candidatesIn(file: InputFile): Candidate[] {
  return partsOf(file).map(({ text, origin, ...part }) => ({ ...part, origin: { ...origin, text } }) as Candidate);
}
