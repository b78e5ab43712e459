import type { IntakeObject } from '../../core/release/intake-types.ts';
import { findMistakes, type Mistake } from '../../core/release/mistakes.ts';
import { located, printError } from './terminal.ts';

/** Prints each mistake in an object's input with its file and line, and gives those of the last step. */
export function reportMistakes({ scenario, origins, label }: IntakeObject): Mistake[] {
  // Lines count in the text of the file, which lacks what was added for Helm.
  const steps = scenario.steps.map((step, index) =>
    'body' in step ? { ...step, body: origins[index + 1]?.text ?? step.body } : step,
  );
  const messages = new Set<string>();
  let mistakes: Mistake[] = [];
  for (let step = Math.min(1, steps.length); step <= steps.length; step++) {
    mistakes = findMistakes({ ...scenario, steps }, step);
    for (const { at, title, detail } of mistakes) {
      const { file, line, text } = origins[at.pane === 'live' ? 0 : step] ?? { file: label, line: 0 };
      messages.add(located({ file, line: text === undefined ? line : line + at.line }, `${title}. ${detail}`));
    }
  }
  for (const message of messages) printError(message);
  return mistakes;
}
