import { pathsOf } from '../../fieldpath/field-set.ts';
import type { Path } from '../../fieldpath/path.ts';
import { type PastedConflict, readPastedError } from '../../release/pasted-error.ts';
import { conflictPath } from '../../server/conflict-message.ts';
import { type Analysis, situationOf } from '../facts/analyse.ts';
import { code, count, listOf, sentences } from '../phrases.ts';
import type { FindingCode } from '../report.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

const keyOf = ({ manager, subresource, path }: PastedConflict): string =>
  JSON.stringify([manager, subresource ?? '', path]);
const describe = ({ manager, path }: PastedConflict): string => `${code(path)} (${code(manager)})`;

/** Marks the fields that a pasted error names, and says whether the prediction agrees with it. */
export function comparePastedError(analysis: Analysis, step: number): DetailedFinding[] {
  const { scenario, traces } = analysis;
  // The error is about the first step that conflicts, or else the last.
  const subject = traces.findIndex(({ result }) => result.outcome === 'conflict') + 1 || traces.length;
  if (!scenario.error?.trim() || step !== subject) return [];
  const pasted = readPastedError(scenario.error);
  if (pasted.length === 0) {
    return [
      {
        code: 'pasted-error-unread',
        severity: 'note',
        title: 'The pasted error names no conflict',
        detail: 'Paste all of it, from `Apply failed with` on.',
        paths: [],
      },
    ];
  }
  const { trace, live, conflicts, step: write } = situationOf(analysis, step);
  const placed = new Map(conflicts.map(({ path, at }) => [conflictPath(path), at]));
  if (pasted.some(({ path }) => !placed.has(path))) {
    for (const path of live.entries.flatMap(({ fields }) => pathsOf(fields)))
      placed.set(conflictPath(path), placed.get(conflictPath(path)) ?? path);
  }
  const paths = pasted.flatMap(({ path }) => (placed.has(path) ? [placed.get(path) as Path] : []));
  const remarks = (['live', 'applied', 'merged'] as const).flatMap((pane) => remarksOn(pane, paths, { named: true }));
  const found = (
    code: FindingCode,
    severity: DetailedFinding['severity'],
    title: string,
    detail: string,
  ): DetailedFinding[] => [{ code, severity, title, detail, paths, remarks }];
  if (!trace)
    return found(
      'pasted-error',
      'note',
      `The pasted error names ${count(pasted.length, 'field')}`,
      'They are marked. Add the manifest that failed, to see why and what to do.',
    );

  const predicted = trace.result.outcome === 'conflict' ? trace.result.conflicts : [];
  const [pastedKeys, predictedKeys] = [new Set(pasted.map(keyOf)), new Set(predicted.map(keyOf))];
  const missing = pasted.filter((conflict) => !predictedKeys.has(keyOf(conflict)));
  const extra = predicted.filter((conflict) => !pastedKeys.has(keyOf(conflict)));
  if (missing.length + extra.length === 0)
    return found(
      'pasted-error-agrees',
      'note',
      'The prediction agrees with the pasted error',
      `Both name the same ${count(pasted.length, 'conflict')}.`,
    );
  if (write?.force)
    return found(
      'pasted-error',
      'note',
      'The pasted error came from an apply without force',
      `It names ${listOf(missing, describe)}.`,
    );
  return found(
    'pasted-error-differs',
    extra.length > 0 ? 'warning' : 'note',
    'The prediction differs from the pasted error',
    sentences(
      missing.length > 0 && `No conflict here, but in the error: ${listOf(missing, describe)}.`,
      extra.length > 0 && `A conflict here, but not in the error: ${listOf(extra, describe)}.`,
      'Unless you have changed the manifest since, check the manager name, and that the live object is as it was then. An admission webhook can also make a difference.',
    ),
  );
}
