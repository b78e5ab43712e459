import type { Analysis } from '../facts/analyse.ts';
import type { DetailedFinding } from './finding.ts';
import { findingsOf as find } from './findings-of.ts';

export { toFinding } from './findings-of.ts';
export function findingsOf(
  analysis: Analysis,
  step: number,
): { diagnoses: DetailedFinding[]; blocker?: DetailedFinding } {
  const { findings, blocker } = find(analysis, step);
  return { diagnoses: findings, blocker };
}
