import type { Cause } from '../../cluster/refusal.ts';
import type { Path } from '../../fieldpath/path.ts';
import { pathAt } from '../../merge/locate.ts';
import { groupsOf } from '../../value/group-by.ts';
import { type OwnedValue, ownersOf, uniquePaths, valueIn } from '../facts/ownership.ts';
import { isApply, isWriter, type Situation } from '../facts/situation.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, nameFields, sentences } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';
import { introduce } from './kept.ts';
import { type PlacedCause, REFUSALS, type RefusalCode } from './refusal-wording.ts';

/** Why the server turns the step down: one finding for each kind of cause. */
export function findRefusals(situation: Situation): DetailedFinding[] {
  const { refusal, trace, live } = situation;
  if (!refusal) return [];
  const causes: readonly Cause[] =
    refusal.causes.length > 0
      ? refusal.causes
      : [{ code: 'other', message: refusal.message, within: 'body', location: [] }];
  const placed = causes.map((cause) => place(situation, cause));
  return groupsOf(placed, ({ code }) => code).map((group) => {
    const [{ code }] = group;
    const paths = uniquePaths(
      group.flatMap(({ path, leftover }) => [leftover ?? path]).filter((path) => path.length > 0),
    );
    const owners =
      code === 'leftover'
        ? [...new Set(paths.flatMap((path) => ownersOf(live, path)))].filter((entry) => !isWriter(situation, entry))
        : live.entries.filter(
            (entry) => code === 'old-version' && refusal.message.includes(`version ${entry.apiVersion}:`),
          );
    const wording =
      code === 'leftover'
        ? describeLeftover(paths, owners, group[0])
        : (REFUSALS[code] ?? REFUSALS.other)(group, situation);
    const remarks = group.flatMap(({ cause, path, related, leftover }) => [
      ...(cause.within === 'body' ? ['applied' as const] : (['applied', 'merged'] as const)).flatMap((pane) =>
        remarksOn(pane, [path, ...related], { error: cause.message }),
      ),
      ...(['live', 'merged'] as const).flatMap((pane) =>
        remarksOn(pane, leftover ? [leftover] : [], { note: 'leftover' }),
      ),
    ]);
    const title = trace?.refusal
      ? wording.title
      : `Even with force, ${wording.title.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase())}`;
    return {
      code,
      severity: 'error',
      ...wording,
      title,
      paths,
      owners,
      causes: group.map(({ cause }) => cause),
      remarks,
      goal: 'accepted',
    };
  });
}

function place(situation: Situation, cause: Cause): PlacedCause {
  const { type, trace, merged, live, refusal } = situation;
  const side = { type, value: cause.within === 'body' ? trace?.body : (merged.value ?? live.value) };
  const [path = [], ...related] = [cause.location, ...(cause.related ?? [])].map((location) =>
    pathAt(type, side.value, location),
  );
  const leftover =
    cause.within === 'result' && CLASHES.includes(cause.code)
      ? [path, ...related].map((party) => leftoverIn(situation, party)).find(Boolean)
      : undefined;
  const value = valueIn(side, path);
  const wasFilled = situation.resource?.origin !== 'built-in' && typeof valueIn(live, path) === 'object';
  const emptied =
    cause.within === 'result' &&
    value === null &&
    wasFilled &&
    isApply(situation.step) &&
    valueIn(situation.manifest, path) !== null;
  const stuck = refusal?.message.includes('failed to convert') === true;
  const code: RefusalCode | 'leftover' = stuck
    ? 'old-version'
    : emptied
      ? 'emptied'
      : leftover
        ? 'leftover'
        : cause.code;
  return { code, cause, path, related, value, leftover: code === 'leftover' ? leftover : undefined };
}

/** The causes that can arise between a manifest and what the live object already holds. */
const CLASHES: readonly Cause['code'][] = ['one-of', 'duplicate-value', 'required'];

/** The outermost part of a path that the manifest does not set, if the result has it from the live object. */
function leftoverIn({ manifest, live, merged }: Situation, path: Path): Path | undefined {
  const has = (side: OwnedValue, prefix: Path): boolean => (valueIn(side, prefix) ?? null) !== null;
  const prefix = path.map((_, depth) => path.slice(0, depth + 1)).find((candidate) => !has(manifest, candidate));
  return manifest.value !== undefined && prefix && has(live, prefix) && has(merged, prefix) ? prefix : undefined;
}

function describeLeftover(
  paths: readonly Path[],
  owners: DetailedFinding['owners'] = [],
  { cause }: PlacedCause,
): Pick<DetailedFinding, 'title' | 'detail' | 'otherwise'> {
  const it = agree(paths, 'it', 'them');
  const why =
    owners.length > 0
      ? `${nameOwners(owners)} still ${agree(owners, 'owns', 'own')} ${it}`
      : `nobody owns ${it}, as with a default, and an apply deletes only what it owned`;
  const incomplete = cause.code === 'required';
  return {
    title: `The leftover ${nameFields(paths)} ${incomplete ? `${agree(paths, 'is', 'are')} incomplete without your fields` : `${agree(paths, 'clashes', 'clash')} with your manifest`}`,
    detail: sentences(
      `Your manifest does not set ${it}, but the merge keeps ${it}: ${why}. The result is invalid (${cause.message}). Force does not help, since this is not a conflict.`,
      introduce(owners),
    ),
    otherwise: 'Remove the leftover and make your change in one edit, such as with `kubectl edit`, and then apply.',
  };
}
