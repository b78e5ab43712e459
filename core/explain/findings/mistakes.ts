import { findMistakes } from '../../release/mistakes.ts';
import type { Analysis } from '../facts/analyse.ts';
import type { Diagnosis } from './diagnosis.ts';

interface InputCheck {
  findings: Diagnosis[];
  /** The mistake that allows no prediction. */
  blocker: Diagnosis | undefined;
}

export function checkInput({ scenario, start }: Analysis, step: number): InputCheck {
  const mistakes = findMistakes(scenario, step);
  const findings = mistakes.map(({ blocks: _, ...mistake }): Diagnosis => ({ ...mistake, paths: [] }));
  const blocker = findings[mistakes.findIndex(({ blocks }) => blocks)];
  if (blocker || !start.unusable) return { findings, blocker };
  const unusable: Diagnosis = {
    code: 'unusable',
    severity: 'error',
    title: 'The live object or its schema cannot be read',
    detail: start.unusable,
    paths: [],
  };
  return { findings: [unusable, ...findings], blocker: unusable };
}
