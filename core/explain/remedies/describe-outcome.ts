import type { Path } from '../../fieldpath/path.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import type { Value } from '../../value/value.ts';
import { describeEffects } from '../effects.ts';
import { copiesIn } from '../facts/ownership.ts';
import { agree, count, nameFields, quoteValue } from '../phrases.ts';
import type { Problem, Setting } from './plan.ts';
import type { Trial } from './try-plan.ts';

interface Fate {
  path: Path;
  was: readonly Value[];
  now: readonly Value[];
  kind: 'same' | 'gone' | 'collapsed' | 'changed';
}

/** What becomes of the problem's fields: "`replicas` stays `4`". */
export function describeOutcome({ after }: Trial, { paths, causes, goal }: Problem, { live, merged }: Setting): string {
  if (causes && after.shows !== 'result') return 'That objection is gone';
  if (goal === 'preview') return `The apply would then ${describeEffects(after)}`;
  if (goal === 'cleared' && equal(merged.value, after.merged.value)) return 'The stored object is the same';
  const fates = paths.map((path): Fate => {
    const [was, now] = [copiesIn(live, path), copiesIn(after.merged, path)];
    const changed = now.length < was.length ? 'collapsed' : 'changed';
    return { path, was, now, kind: equal(was, now) ? 'same' : now.length === 0 ? 'gone' : changed };
  });
  const told = groupsOf(causes ? fates.filter(({ kind }) => kind === 'gone') : fates, ({ kind }) => kind).map(
    describeFates,
  );
  return [...(causes ? ['The step is accepted'] : []), ...told].join('; ');
}

function describeFates(fates: readonly [Fate, ...Fate[]]): string {
  const [{ was, now, kind }] = fates;
  const subject = fates.length > 2 ? count(fates.length, 'field') : nameFields(fates.map(({ path }) => path));
  if (kind === 'gone') return `${subject} ${agree(fates, 'is', 'are')} deleted`;
  if (kind === 'collapsed') return `one copy of ${subject} is left`;
  const isScalar = fates.length === 1 && [was[0], now[0]].every((value) => typeof value !== 'object');
  if (isScalar)
    return `${subject} ${kind === 'same' ? 'stays' : 'becomes'} ${now.length > 0 ? quoteValue(now[0]) : 'unset'}`;
  return `${subject} ${kind === 'same' ? agree(fates, 'stays as it is', 'stay as they are') : agree(fates, 'takes your value', 'take your values')}`;
}
