import { ownerId } from '../../cluster/managed-fields.ts';
import { fieldPath, type Path } from '../../fieldpath/path.ts';
import { LAST_APPLIED } from '../../server/last-applied.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import { describeScaling, innermost, restartsPods, scalingIn } from '../effects.ts';
import { type Change, changesFrom, isBlank, isVoid } from '../facts/changes.ts';
import { copiesIn, valueIn } from '../facts/ownership.ts';
import { nameAt, pathKey, prefixesOf, startsWith } from '../facts/paths.ts';
import { freshInstall, isTracked, perSituation, refusingConflicts } from '../facts/situation.ts';
import { findAtomic, findLostLines } from '../findings/conflict-causes.ts';
import { findDeleted, findReset } from '../findings/deleted.ts';
import { runChecks } from '../findings/finding.ts';
import { findRefusals, warningsIn } from '../findings/findings-of.ts';
import { findRemovedParts, findScaledDown } from '../findings/impact.ts';
import { findDuplicatesChanged } from '../findings/lists.ts';
import { findWritesAgain } from '../findings/takeover.ts';
import { nameFields, quoteValue, showValue } from '../name-fields.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, count, fullStop, listOf } from '../phrases.ts';
import { isHarm } from '../verdict.ts';
import type { SolvableFinding, WriteSituation } from './candidate.ts';
import type { RemedyTrial } from './trial.ts';
import { isUnchanged } from './trial.ts';
import { HARM } from './weigh.ts';

/** Something that a remedy does besides its job, and how much that counts against it. */
export interface SideEffect {
  sentence: string;
  harm: number;
}

function effect(harm: number, sentence: string | false | undefined): SideEffect[] {
  return sentence ? [{ sentence, harm }] : [];
}

/** Only the checks that find damage are run on a trial: all of them would cost more than the trial. */
const harmsIn = perSituation((situation) =>
  runChecks([findScaledDown, findReset, findRemovedParts, findDeleted, findWritesAgain], situation).filter(isHarm),
);

const lossesIn = perSituation((situation) =>
  runChecks([findAtomic, findLostLines, findDuplicatesChanged], situation).filter(({ loss }) => loss),
);

/** Whether a field is neither one of the finding's, nor in one, nor around one. */
type IsElsewhere = (path: Path) => boolean;

/** What is still in the step's way, and all else that the remedy does to the live object and to a fresh install. */
export function sideEffectsOf(trial: RemedyTrial, finding: SolvableFinding, situation: WriteSituation): SideEffect[] {
  const prefixes = (path: Path): string[] => prefixesOf(path).map(pathKey);
  const own = [...finding.paths, ...(trial.candidate.keeps ?? [])];
  const [about, around] = [new Set(own.map(pathKey)), new Set(own.flatMap(prefixes))];
  const isElsewhere: IsElsewhere = (path) =>
    !around.has(pathKey(path)) && !prefixes(path).some((key) => about.has(key));
  const onLive = trial.candidate.recreates
    ? []
    : [
        ...otherChanges(trial, situation, isElsewhere),
        ...lossesMadeReal(trial, finding, situation, isElsewhere),
        ...onTheWay(trial, finding, situation),
      ];
  return [
    ...stillInTheWay(trial, finding),
    ...onLive,
    ...onFreshInstall(trial, finding, situation),
    ...(trial.candidate.caveats ?? []).flatMap((caveat) => effect(0, caveat)),
  ];
}

function stillInTheWay({ after }: RemedyTrial, { isPartial }: SolvableFinding): SideEffect[] {
  const owners = refusingConflicts(after).map(({ owner }) => owner);
  const harm = isPartial ? 0 : HARM.stillRefused;
  return [
    ...findRefusals(after).flatMap(({ title }) => effect(harm, `Still in the way: ${fullStop(title)}`)),
    ...effect(
      harm,
      owners.length > 0 &&
        `${count(owners.length, 'conflict remains', 'conflicts remain')}, with ${nameOwners(owners)}.`,
    ),
  ];
}

/** How the result differs from what the step was to give, and what a new finding says of it. */
function otherChanges({ after }: RemedyTrial, situation: WriteSituation, isElsewhere: IsElsewhere): SideEffect[] {
  const { type, live, merged, resource } = situation;
  if (after.merged.value === undefined) return [];
  const isEcho = (change: Change): boolean =>
    change.kind === 'reordered' || isVoid(change) || startsWith(innermost(change), fieldPath(...LAST_APPLIED));
  const paths = changesFrom(type, merged.value ?? after.merged.value, after.merged.value)
    .filter((change) => !isEcho(change) && isTracked(resource, change.path) && isElsewhere(change.path))
    .map(innermost);
  const isDeleted = (path: Path): boolean =>
    valueIn(live, path) !== undefined && valueIn(after.merged, path) === undefined;
  const isKept = (path: Path): boolean => isUnchanged(situation, after, path);
  const changed = paths.filter((path) => !isDeleted(path) && !isKept(path));
  const tell = (harm: number, opening: string, some: readonly Path[]): SideEffect[] =>
    effect(harm, some.length > 0 && `${opening} ${nameFields(some, 6)}.`);
  const [mentioned, known] = [new Set(paths.map(pathKey)), new Set(harmsIn(situation).map(({ code }) => code))];
  const isNews = (path: Path): boolean => isElsewhere(path) && !mentioned.has(pathKey(path));
  // A step that was refused outright had no findings on its result, so all of the trial's are news.
  const found = situation.trace.refusal ? warningsIn(after).filter(isHarm) : harmsIn(after);
  const warnings =
    after.shows === 'result' ? found.filter(({ code, paths }) => !known.has(code) && paths.some(isNews)) : [];
  return [
    ...tell(HARM.lost, 'It also deletes', paths.filter(isDeleted)),
    ...tell(HARM.changesMore, 'It no longer changes', paths.filter(isKept)),
    ...tell(HARM.changesMore, 'It also changes', changed),
    ...warnings.slice(0, 3).flatMap(({ title }) => effect(0, fullStop(title))),
  ];
}

/** The losses of a forced preview that the remedy makes real. `weigh` has counted their harm already. */
function lossesMadeReal(
  { candidate, after }: RemedyTrial,
  { paths, isPartial }: SolvableFinding,
  situation: WriteSituation,
  isElsewhere: IsElsewhere,
): SideEffect[] {
  if (after.shows !== 'result' || situation.trace.result.outcome !== 'conflict') return [];
  const taken = candidate.change?.force && isPartial ? after.conflicts.filter(({ at }) => isElsewhere(at)) : [];
  const scaling = scalingIn(after);
  const asPreviewed = (path: Path): boolean => equal(copiesIn(situation.merged, path), copiesIn(after.merged, path));
  // Where forcing was refused, only the remedy's own run shows what it loses.
  const lost = situation.refusal
    ? lossesIn(after)
    : lossesIn(situation).filter(({ paths }) => paths.every(asPreviewed));
  return [
    // The outcome has the numbers only where replicas is the one field at issue.
    ...effect(0, scaling && paths.length > 1 && !isElsewhere(scaling.path) && `It would ${describeScaling(scaling)}.`),
    ...effect(
      candidate.code === 'force' ? HARM.disrupts : 0,
      taken.length > 0 &&
        `Force is for the whole apply: it also takes ${nameFields(taken.map(({ at }) => at))} from ${nameOwners(taken.map(({ owner }) => owner))}.`,
    ),
    ...lost.slice(0, 3).flatMap(({ loss }) => effect(0, loss)),
  ];
}

function onTheWay(
  { traces, after }: RemedyTrial,
  { paths, owners }: SolvableFinding,
  situation: WriteSituation,
): SideEffect[] {
  const { type, live, merged } = situation;
  const interim = traces.slice(0, -1).map((trace) => trace.after.stored?.object);
  const isThere = (value: (typeof interim)[number], path: Path): boolean =>
    valueIn({ type, value }, path) !== undefined;
  const lapsed = paths.filter(
    (path) =>
      interim.some((value) => !isThere(value, path)) && isThere(live.value, path) && isThere(after.merged.value, path),
  );
  const states = [live.value, ...interim, after.shows === 'result' ? after.merged.value : undefined];
  const restarts = states.filter((state, index) => restartsPods(situation, states[index - 1], state)).length;
  const extraRestarts = restarts - Number(restartsPods(situation, live.value, merged.value));
  // The server drops the whole record when a patch leaves it with an entry that it cannot convert.
  const record = traces.at(-2)?.after.stored?.entries;
  const expected = new Set(owners.map(ownerId));
  const wipes = record?.length === 0 && live.entries.some((entry) => !expected.has(ownerId(entry)));
  return [
    ...effect(
      HARM.disrupts,
      lapsed.length > 0 && `Between the steps, ${nameFields(lapsed)} ${agree(lapsed, 'is', 'are')} gone.`,
    ),
    ...effect(HARM.lost, wipes && 'The server then forgets every owner of the object.'),
    ...effect(
      Math.max(0, extraRestarts - 1) * HARM.changesMore,
      restarts > 0 && `The pods restart${restarts > 1 ? ` ${restarts} times` : ''}.`,
    ),
  ];
}

/** A manifest that leaves a field to others creates the object without it, or cannot create it at all. */
function onFreshInstall(
  { candidate, after }: RemedyTrial,
  { causes, paths }: SolvableFinding,
  situation: WriteSituation,
): SideEffect[] {
  const { type, live } = situation;
  const removes = candidate.edits?.some(({ value }) => value === undefined);
  const was = live.value !== undefined && removes ? freshInstall(situation) : undefined;
  if (was === undefined) return [];
  const now = freshInstall(after);
  if (now === undefined)
    return effect(HARM.noFreshInstall, 'The edited manifest would be rejected on a fresh install.');
  const changed = (causes ? [] : paths)
    .filter((path) => valueIn(after.manifest, path) === undefined)
    .map((path) => ({ path, from: valueIn({ type, value: was }, path), to: valueIn({ type, value: now }, path) }))
    .filter(({ from, to }) => !isBlank(from) && !equal(from, to));
  const tell = (alike: readonly [(typeof changed)[number], ...typeof changed]): string => {
    const [{ path, to }] = alike;
    const matchesAll = isBlank(to) && /Selector$/.test(nameAt(path, -1));
    const fate =
      to === undefined
        ? `${agree(alike, 'is', 'are')} not set`
        : `${agree(alike, 'falls', 'fall')} to the default ${quoteValue(to)}`;
    return `${nameFields(alike.map((each) => each.path))} ${fate}${matchesAll ? ', which matches everything' : ''}`;
  };
  const fates = groupsOf(changed, ({ to }) => showValue(to));
  return effect(0, changed.length > 0 && `On a fresh install, ${listOf(fates, tell)}.`);
}
