import type { Entry } from '../../cluster/managed-fields.ts';
import type { Cause, CauseCode, Refusal } from '../../cluster/refusal.ts';
import { fieldPath, type Path } from '../../fieldpath/path.ts';
import { pathAt } from '../../merge/locate.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import { isMap, type ValueMap } from '../../value/value.ts';
import { changesFrom, isBlank } from '../facts/changes.ts';
import { droppedFrom } from '../facts/last-manifest.ts';
import { type TypedValue, typeAt, valueIn, versionOf, withoutFields } from '../facts/ownership.ts';
import { prefixesOf, startsWith, uniquePaths } from '../facts/paths.ts';
import { freshInstall, isTracked, otherOwners, type Situation } from '../facts/situation.ts';
import { nameField, nameFields, quoteValue } from '../name-fields.ts';
import { introduce, nameOwners } from '../name-owners.ts';
import { agree, asClause, capitalise, code, itOrThem, sentences } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';
import { type PlacedCause, plainWords, type RefusalWording, wordRefusal } from './refusal-wording.ts';
import { misspellingOf } from './unknown-names.ts';

/** Why the server or the tool turns the step down: one finding for each kind of cause. */
export function explainRefusal(refusal: Refusal, situation: Situation): DetailedFinding[] {
  const { trace } = situation;
  const causes: readonly Cause[] =
    refusal.causes.length > 0
      ? refusal.causes
      : [{ code: 'other', message: refusal.message, within: 'body', location: [] }];
  const placed = causes.map((cause, index) => place(situation, cause, index < MOST_SEARCHED));
  return groupsOf(placed, ({ code }) => code).map((group) => {
    const [{ code, cause }] = group;
    const paths = uniquePaths(
      group.flatMap(({ path, leftovers, dropped }) => (leftovers.length > 0 ? leftovers : [path, ...dropped])),
    ).filter((path) => path.length > 0);
    const owners = ownersInTheWay(situation, group, paths);
    const wording = code === 'leftover' ? describeLeftover(paths, owners, cause) : wordRefusal(group, situation);
    const error = wording.title.replaceAll('`', '');
    const remarks = group.flatMap(({ cause, path, related, leftovers }) => [
      ...(cause.within === 'body' ? ['applied' as const] : (['applied', 'merged'] as const)).flatMap((pane) =>
        remarksOn(pane, [path, ...related], {
          error: cause.within === 'result' && group.length > 1 ? plainWords(cause) : error,
        }),
      ),
      ...(['live', 'merged'] as const).flatMap((pane) => remarksOn(pane, leftovers, { note: 'leftover' })),
    ]);
    return {
      code,
      severity: 'error',
      ...wording,
      title: trace?.refusal ? wording.title : `Even with force, ${asClause(wording.title)}`,
      detail: sentences(wording.detail, tellOrigins(situation, group[0])),
      paths,
      owners,
      causes: group.map(({ cause }) => cause),
      remarks,
      goal: 'accepted',
    };
  });
}

function ownersInTheWay(situation: Situation, group: readonly PlacedCause[], paths: readonly Path[]): Entry[] {
  const { live } = situation;
  if (group[0]?.code === 'leftover') return [...new Set(paths.flatMap((path) => otherOwners(situation, path)))];
  const oldVersions = new Set(group.map(({ cause }) => cause.apiVersion));
  return live.entries.filter(({ apiVersion }) => oldVersions.has(apiVersion));
}

/** The causes that can arise between a manifest and what the live object already holds. */
const CLASHES: readonly CauseCode[] = ['one-of', 'duplicate-value', 'required', 'mismatch', 'rule', 'too-long'];

/** Finding the field that breaks a rule takes a validation for each suspect, so both are capped. */
const MOST_SEARCHED = 8;

function place(situation: Situation, cause: Cause, searches: boolean): PlacedCause {
  const { type, trace, merged, live, manifest, resource } = situation;
  const object = { type, value: cause.within === 'body' ? trace?.sent : (merged.value ?? live.value) };
  const [path = [], ...related] = [cause.location, ...(cause.related ?? [])].map((location) =>
    pathAt(type, object.value, location),
  );
  const value = valueIn(object, path);
  const placed = { code: cause.code, cause, path, related, value, leftovers: [], dropped: [] };
  if (cause.within === 'body' || cause.code === 'old-version') return placed;
  const wasFilled = resource?.origin !== 'built-in' && typeof valueIn(live, path) === 'object';
  if (value === null && wasFilled && situation.applies && valueIn(manifest, path) !== null)
    return { ...placed, code: 'emptied' };
  if (cause.code === 'immutable' || cause.code === 'stored-version') return placed;
  const parties = [path, ...related];
  const dropped = droppedFrom(situation).filter((field) => parties.some((party) => startsWith(field, party)));
  if (!CLASHES.includes(cause.code)) return { ...placed, dropped };
  const named = parties.map((party) => leftoverIn(situation, party, cause.code === 'mismatch')).find(Boolean);
  const leftovers = named ? [named] : searches ? findCulprits(situation, cause, path) : [];
  return { ...placed, dropped, leftovers, code: leftovers.length > 0 ? 'leftover' : cause.code };
}

/** The outermost part of a path that the manifest does not set, or the `exact` path, if the result has it from Live. */
function leftoverIn({ manifest, live, merged }: Situation, path: Path, exact: boolean): Path | undefined {
  const has = (object: TypedValue, prefix: Path): boolean => (valueIn(object, prefix) ?? null) !== null;
  const prefixes = exact ? [path] : prefixesOf(path);
  const prefix = prefixes.find((candidate) => !has(manifest, candidate));
  if (manifest.value === undefined || !prefix || !has(live, prefix) || !has(merged, prefix)) return undefined;
  // A value that has changed without the manifest setting it is a default, and no leftover.
  return typeof valueIn(merged, prefix) === 'object' || equal(valueIn(live, prefix), valueIn(merged, prefix))
    ? prefix
    : undefined;
}

/**
 * A rule on a whole map or list does not say which part breaks it. If the manifest is valid alone, the suspects are
 * what the merge kept from the live object, and the culprits are those without which the rule holds.
 */
function findCulprits(situation: Situation, cause: Cause, path: Path): Path[] {
  const { type, live, merged, manifest, resource, preview } = situation;
  const [version, request] = [versionOf(resource, merged.value), preview?.main?.request];
  const fresh = typeof valueIn(merged, path) === 'object' && isMap(live.value) ? freshInstall(situation) : undefined;
  if (!version || !request || !preview || fresh === undefined) return [];
  const suspects = changesFrom(typeAt(type, path), valueIn({ type, value: fresh }, path), valueIn(merged, path), path)
    .map((change) => change.path)
    .filter((suspect) => valueIn(manifest, suspect) === undefined && valueIn(live, suspect) !== undefined)
    .filter((suspect) => isTracked(resource, suspect) && !startsWith(suspect, fieldPath('status')));
  const holdsWithout = (paths: readonly Path[]): boolean => {
    const object = withoutFields(merged, paths) as ValueMap;
    const write = {
      object,
      requested: object,
      old: live.value as ValueMap,
      subresource: undefined,
      time: request.time,
    };
    return !version
      .validate({ ...write, cluster: preview.before.cluster }, [])
      .some(({ code, location }) => code === cause.code && equal(location, cause.location));
  };
  if (suspects.length === 0 || holdsWithout([])) return [];
  const alone = suspects.slice(0, MOST_SEARCHED).find((suspect) => holdsWithout([suspect]));
  return alone ? [alone] : holdsWithout(suspects) ? suspects : [];
}

/** Which side brought each field of a clash. */
function tellOrigins(situation: Situation, { cause, path, related, leftovers, dropped }: PlacedCause): string | false {
  const { live, merged, manifest } = situation;
  const fields = uniquePaths([path, ...related, ...leftovers, ...dropped]).slice(0, MOST_SEARCHED);
  const isObvious = fields.length === 1 && valueIn(manifest, path) !== undefined;
  if (cause.within === 'body' || live.value === undefined || cause.code === 'stored-version' || isObvious) return false;
  const originOf = (field: Path): string | undefined => {
    const [was, now] = [valueIn(live, field), valueIn(merged, field)];
    const misspelled = now === undefined && misspellingOf(situation, field);
    if (misspelled) return `is not in your manifest, which has ${code(misspelled)} there: is that a misspelling?`;
    if (dropped.includes(field) && !equal(was, now))
      return `is no longer in your manifest, so it ${now === undefined ? 'goes' : `falls to ${quoteValue(now)}`}.`;
    if (
      now === undefined ||
      (typeof now === 'object' && fields.some((other) => other !== field && startsWith(other, field)))
    )
      return undefined;
    if ((valueIn(manifest, field) ?? null) !== null) return 'comes from your manifest.';
    if (!equal(was, now)) return isBlank(now) ? undefined : "is the server's default.";
    const owners = otherOwners(situation, field);
    return `comes from the live object${owners.length > 0 ? `, set by ${nameOwners(owners)}` : ''}.`;
  };
  return sentences(...fields.map((field) => originOf(field) && `${capitalise(nameField(field))} ${originOf(field)}`));
}

function describeLeftover(paths: readonly Path[], owners: readonly Entry[], cause: Cause): RefusalWording {
  const it = itOrThem(paths);
  const why =
    owners.length > 0
      ? `${nameOwners(owners)} still ${agree(owners, 'owns', 'own')} ${it}`
      : `nobody owns ${it}, as with a default, and an apply deletes only what it owned`;
  const fault =
    cause.code === 'required'
      ? `${agree(paths, 'is', 'are')} incomplete without your fields`
      : `${agree(paths, 'clashes', 'clash')} with your manifest`;
  return {
    title: `The leftover ${nameFields(paths)} ${fault}`,
    detail: sentences(
      `Your manifest does not set ${it}, but the merge keeps ${it}: ${why}. The result is invalid (${plainWords(cause)}). Force does not help, since this is not a conflict.`,
      introduce(owners),
    ),
    otherwise: 'Remove the leftover and make your change in one edit, such as with `kubectl edit`, and then apply.',
  };
}
