import { fieldPath, type Path } from '../../fieldpath/path.ts';
import { runStep } from '../../scenario/run.ts';
import type { WriteStep } from '../../scenario/scenario.ts';
import { LAST_APPLIED } from '../../server/last-applied.ts';
import { equal } from '../../value/compare.ts';
import { refusingConflicts } from '../conflicts.ts';
import { describeScaling, innermost, restartsPods } from '../effects.ts';
import { type Change, changesOf, overlay } from '../facts/overlay.ts';
import { copiesIn, pathKey, startsWith, valueIn } from '../facts/ownership.ts';
import { isTracked } from '../facts/situation.ts';
import { findingsIn } from '../findings/findings-of.ts';
import { findRefusals } from '../findings/refusal.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, count, listOf, nameField, nameFields } from '../phrases.ts';
import type { SolvableFinding, WriteSituation } from './candidate.ts';
import type { RemedyTrial } from './trial.ts';

type Told = (string | false | undefined)[];
/** Whether a field is neither one of the finding's, nor in one, nor around one. */
type IsElsewhere = (path: Path) => boolean;

/** What is still in the step's way, and all that the remedy does besides solving its finding. */
export function describeSideEffects(trial: RemedyTrial, finding: SolvableFinding, situation: WriteSituation): string[] {
  const prefixes = (path: Path): string[] => path.map((_, depth) => pathKey(path.slice(0, depth + 1)));
  const [about, around] = [new Set(finding.paths.map(pathKey)), new Set(finding.paths.flatMap(prefixes))];
  const isElsewhere: IsElsewhere = (path) =>
    !around.has(pathKey(path)) && !prefixes(path).some((key) => about.has(key));
  return [
    ...stillInTheWay(trial),
    ...otherChanges(trial, situation, isElsewhere),
    ...losses(trial, finding, situation, isElsewhere),
    ...onTheWay(trial, finding, situation),
    onFreshInstall(trial, situation),
    ...(trial.candidate.caveats ?? []),
  ].filter((effect) => typeof effect === 'string');
}

function stillInTheWay({ after }: RemedyTrial): Told {
  const owners = refusingConflicts(after).map(({ owner }) => owner);
  return [
    ...findRefusals(after).map(({ title }) => `Still in the way: ${title}.`),
    owners.length > 0 && `${count(owners.length, 'conflict remains', 'conflicts remain')}, with ${nameOwners(owners)}.`,
  ];
}

/** How the result differs from what the step was to give, and what a new finding says of it. */
function otherChanges({ after }: RemedyTrial, situation: WriteSituation, isElsewhere: IsElsewhere): Told {
  const { type, live, merged } = situation;
  const delta =
    merged.value === undefined || after.merged.value === undefined
      ? undefined
      : overlay(type, merged.value, after.merged.value).delta;
  const isEcho = ({ kind, path }: Change): boolean =>
    kind === 'reordered' || (kind === 'changed' && startsWith(path, fieldPath(...LAST_APPLIED)));
  const extra = changesOf(delta).filter(
    (change) => !isEcho(change) && isTracked(situation.resource, change.path) && isElsewhere(change.path),
  );
  const paths = extra.map(innermost);
  const isDeleted = (path: Path): boolean =>
    valueIn(live, path) !== undefined && valueIn(after.merged, path) === undefined;
  const isKept = (path: Path): boolean => equal(copiesIn(live, path), copiesIn(after.merged, path));
  const tell = (opening: string, some: readonly Path[]): string | false =>
    some.length > 0 && `${opening} ${listOf(some, nameField, 6)}.`;
  const [mentioned, known] = [new Set(paths.map(pathKey)), new Set(findingsIn(situation).map(({ code }) => code))];
  const isNews = (path: Path): boolean => isElsewhere(path) && !mentioned.has(pathKey(path));
  const warnings =
    after.shows === 'result'
      ? findingsIn(after).filter(
          ({ severity, code, paths }) => severity === 'warning' && !known.has(code) && paths.some(isNews),
        )
      : [];
  return [
    tell('It also deletes', paths.filter(isDeleted)),
    tell('It no longer changes', paths.filter(isKept)),
    tell(
      'It also changes',
      paths.filter((path) => !isDeleted(path) && !isKept(path)),
    ),
    ...warnings.slice(0, 3).map(({ title }) => `${title}.`),
  ];
}

/** What the preview only threatened, and the remedy makes real. */
function losses(
  { candidate, after }: RemedyTrial,
  { paths }: SolvableFinding,
  situation: WriteSituation,
  isElsewhere: IsElsewhere,
): Told {
  if (after.shows !== 'result' || situation.shows !== 'forced') return [];
  const taken = candidate.change?.force ? after.conflicts.filter(({ at }) => isElsewhere(at)) : [];
  // The outcome gives the numbers only where replicas is the one field at issue.
  const scaling = describeScaling(
    after,
    after.changes.filter(({ path }) => paths.length > 1 || isElsewhere(path)),
  );
  const asPreviewed = (path: Path): boolean => equal(copiesIn(situation.merged, path), copiesIn(after.merged, path));
  return [
    scaling && `It would ${scaling}.`,
    taken.length > 0 &&
      `Force is for the whole apply: it also takes ${nameFields(taken.map(({ at }) => at))} from ${nameOwners(taken.map(({ owner }) => owner))}.`,

    ...findingsIn(situation)
      .filter(({ loss, paths }) => loss && paths.every(asPreviewed))
      .slice(0, 3)
      .map(({ loss }) => loss),
  ];
}

function onTheWay({ traces, after }: RemedyTrial, { paths }: SolvableFinding, situation: WriteSituation): Told {
  const { type, live } = situation;
  const interim = traces.slice(0, -1).map((trace) => trace.after.stored?.object);
  const isThere = (value: (typeof interim)[number], path: Path): boolean =>
    valueIn({ type, value }, path) !== undefined;
  const lapsed = paths.filter(
    (path) =>
      isThere(live.value, path) && isThere(after.merged.value, path) && interim.some((value) => !isThere(value, path)),
  );
  const states = [live.value, ...interim, after.shows === 'result' ? after.merged.value : undefined];
  const restarts = states.filter((state, index) => restartsPods(situation, states[index - 1], state)).length;
  return [
    lapsed.length > 0 && `Between the steps, ${nameFields(lapsed)} ${agree(lapsed, 'is', 'are')} gone.`,
    restarts > 0 && `The pods restart${restarts > 1 ? ` ${restarts} times` : ''}.`,
  ];
}

/** A manifest that leaves a field to others may no longer be able to create the object. */
function onFreshInstall({ candidate, after }: RemedyTrial, { step, trace, live }: WriteSituation): string | false {
  if (!after.step || live.value === undefined || !candidate.edits?.some(({ value }) => value === undefined))
    return false;
  const creates = (candidate: WriteStep): boolean =>
    runStep({ ...trace.before, stored: undefined }, candidate).result.outcome === 'ok';
  return !creates(after.step) && creates(step) && 'The edited manifest would be rejected on a fresh install.';
}
