import { OPS } from '../../clients/ops.ts';
import { sameAmount } from '../../cluster/builtin/quantity.ts';
import { MANAGED_FIELDS, readEntries, withManagedFields } from '../../cluster/managed-fields.ts';
import { otherVersionsFor } from '../../cluster/other-versions.ts';
import { Refusal } from '../../cluster/refusal.ts';
import { difference, hasPath, nodeAt } from '../../fieldpath/field-set.ts';
import { fieldPath, type Path } from '../../fieldpath/path.ts';
import { wholeValue } from '../../merge/fields-of.ts';
import { locate, pathAt } from '../../merge/locate.ts';
import { validate } from '../../merge/validate.ts';
import { applyJsonPatch } from '../../patch/apply-json-patch.ts';
import { UNTRACKED } from '../../server/ledger.ts';
import { equal } from '../../value/compare.ts';
import { getIn, stringIn } from '../../value/nested.ts';
import { isEmptyMap, isList, isMap, type Value } from '../../value/value.ts';
import { type Change, changesFrom } from '../facts/changes.ts';
import { isDisputed } from '../facts/disputes.ts';
import { defaultsAmong, leavesOf, ownedPath, partsOf, valueIn, versionOf } from '../facts/ownership.ts';
import { pathsIn, startsWith } from '../facts/paths.ts';
import { isWriter, type Situation, situationAt } from '../facts/situation.ts';
import { nameField, nameFields, quoteValue } from '../name-fields.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, code, listOf, sentences } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';
import { STRING_DATA } from './kept.ts';
import { nameSender } from './takeover.ts';
import { describeOtherVersion, isOfAnotherVersion } from './unknown-names.ts';

const STATUS = fieldPath('status');

/** The single values of an applied manifest that end up as something else. */
function alteredValues({ applies, type, manifest, merged }: Situation): Change[] {
  if (!applies || manifest.value === undefined) return [];
  const changes = changesFrom(type, manifest.value, merged.value);
  return changes.filter(({ kind, path }) => kind === 'changed' && ownedPath(manifest, path).length === path.length);
}

/** What the server put back after the merge, because it belongs to another endpoint. */
export function findIgnored(situation: Situation): DetailedFinding | undefined {
  const { stages, type, step, manifest, refusal, resource } = situation;
  const hasStatus = versionOf(resource, stages.prepared)?.hasStatus;
  if (refusal || !hasStatus) return undefined;
  const toStatus = step?.subresource === 'status';
  if (!toStatus && valueIn(manifest, STATUS) === undefined) return undefined;
  if (!step?.subresource && isStatusOnly(situation)) return describeStatusOnly(situation);
  const paths = changesFrom(type, stages.decoded, stages.prepared)
    .filter(
      ({ path, from }) => from !== undefined && startsWith(path, STATUS) !== toStatus && !hasPath(UNTRACKED, path),
    )
    .map(({ path }) => path)
    .filter((path) => !isPlaceholder(valueIn(manifest, path)));
  if (paths.length === 0) return undefined;
  return {
    code: toStatus ? 'spec-ignored' : 'status-ignored',
    severity: 'warning',
    title: `${nameFields(paths)} ${agree(paths, 'is', 'are')} ignored`,
    detail: toStatus
      ? 'A write to the `status` subresource changes only the status. The server skips the rest without an error.'
      : 'Status is written only through the `status` subresource. On the object itself, the server skips it without an error.',
    paths,
    remarks: remarksOn('applied', paths, { note: 'ignored' }),
    goal: toStatus ? undefined : 'cleared',
  };
}

/** Generated manifests carry a status of zeros and empty values, which is not meant to be written. */
function isPlaceholder(value: Value | undefined): boolean {
  return !value || (typeof value === 'object' && Object.values(value).every(isPlaceholder));
}

function isStatusOnly({ claimed, manifest }: Situation): boolean {
  return partsOf(claimed()).every((path) => startsWith(path, STATUS)) && !isPlaceholder(valueIn(manifest, STATUS));
}

function describeStatusOnly({ live, step }: Situation): DetailedFinding {
  const writers = live.entries.filter(({ subresource }) => subresource === 'status');
  const own = writers.filter(({ manager }) => manager === step?.manager).slice(0, 1);
  return {
    code: 'status-only',
    severity: 'warning',
    title: 'The manifest has only a `status`, which the server ignores here',
    detail: sentences(
      writers.length > 0 &&
        `${listOf(own[0] ? own : writers, ({ manager }) => code(manager))} writes it through the \`status\` subresource.`,
      'To ask what a write there does, send the step to `status`: in the command, with `--subresource status`.',
    ),
    paths: [STATUS],
    remarks: remarksOn('applied', [STATUS], { note: 'ignored' }),
    goal: 'cleared',
    inVerdict: true,
  };
}

/** An apply refuses a field that the schema lacks. Other writes drop it. */
export function findUnknownDropped(situation: Situation): DetailedFinding | undefined {
  const { merged, type, step, shows, trace } = situation;
  // A tool that reads the manifest into its own types drops such a field before it applies.
  const manifest = { type, value: trace?.body };
  if (shows !== 'result' || situation.manifest.value === undefined || trace?.skipped) return undefined;
  if (step && situation.applies && OPS[step.op].force !== 'always') return undefined;
  const paths = validate(type, manifest.value ?? null, { allowDuplicates: true })
    .filter(({ code, location }) => code === 'unknown-field' && !String(location.at(-1)).startsWith('$'))
    .map(({ location }) => pathAt(type, manifest.value, location))
    .filter((path) => valueIn(merged, path) === undefined && valueIn(manifest, path) !== null);
  if (paths.length === 0) return undefined;
  const [location = []] = locate(type, manifest.value, paths[0] ?? []);
  const versions =
    trace && isMap(manifest.value) ? otherVersionsFor(trace.before.cluster, manifest.value)(location) : {};
  if (isOfAnotherVersion(versions)) {
    const { title, detail, otherwise } = describeOtherVersion([nameField(paths[0] ?? [])], versions, situation);
    const dropping = `${detail} The server drops it without an error. ${otherwise}`;
    const remarks = remarksOn('applied', paths, { note: 'not in this version: dropped' });
    return { code: 'needs-version', severity: 'warning', title, detail: dropping, paths, remarks, inVerdict: true };
  }
  return {
    code: 'unknown-dropped',
    severity: 'warning',
    title: `${nameFields(paths)} ${agree(paths, 'is', 'are')} not in the schema, and not stored`,
    detail: situation.applies
      ? `${nameSender(situation)} drops unknown fields before it applies, without an error.`
      : 'The server drops unknown fields from this kind of write with a mere warning. A server-side apply of the same text is refused.',
    paths,
    remarks: remarksOn('applied', paths, { note: 'unknown: dropped' }),
    goal: 'cleared',
  };
}

function holdsNull(value: Value | undefined): boolean {
  return value === null || (typeof value === 'object' && Object.values(value).some(holdsNull));
}

/** A null in an applied manifest that is there to delete something, and does not. */
export function findNulls(situation: Situation): DetailedFinding | undefined {
  const { live, merged, resource, prior } = situation;
  if (!resource || !holdsNull(situation.manifest.value)) return undefined;
  const hasContent = (value: Value | undefined): boolean =>
    value !== undefined && value !== null && !(isMap(value) && isEmptyMap(value));
  const nulls = alteredValues(situation)
    .filter(
      ({ path, from, to }) =>
        from === null && !hasPath(UNTRACKED, path) && hasContent(valueIn(live, path)) && hasContent(to),
    )
    .map(({ path }) => path);
  // An empty block in a template renders as null, and means nothing but the default.
  const defaults = new Set(defaultsAmong(resource, merged, nulls));
  const paths = nulls.filter((path) => !defaults.has(path));
  if (paths.length === 0) return undefined;
  const isNews = paths.some((path) => !nodeAt(prior, path) || !equal(valueIn(live, path), valueIn(merged, path)));
  const fate = (path: Path): string =>
    `${nameField(path)} ${equal(valueIn(live, path), valueIn(merged, path)) ? 'is left as it was' : `becomes ${quoteValue(valueIn(merged, path))}`}`;
  return {
    code: 'null-is-not-delete',
    severity: isNews ? 'warning' : 'note',
    title: `\`null\` does not delete ${nameFields(paths)}`,
    detail: `In an apply, null is a value that you claim: ${listOf(paths, fate)}. A field is deleted when its last owner leaves it out.`,
    paths,
    remarks: remarksOn('applied', paths, { note: 'does not delete' }),
    goal: 'gone',
  };
}

/** Amounts that the server stores in another spelling, where that is not yet a conflict. */
export function findRespelled(situation: Situation): DetailedFinding | undefined {
  if (situation.refusal) return undefined;

  const leaves = alteredValues(situation).filter(
    ({ path, from, to }) => sameAmount(from, to) && !isDisputed(situation, path),
  );
  if (leaves.length === 0) return undefined;
  const paths = pathsIn(leaves);
  return {
    code: 'respelled',
    severity: 'note',
    title: `${nameFields(paths)} ${agree(paths, 'is', 'are')} stored in another spelling`,
    detail: `The server stores ${listOf(leaves, ({ from, to }) => `${quoteValue(from)} as ${quoteValue(to)}`)}. The amount is the same, but your spelling will conflict with anyone who comes to share the field.`,
    paths,
    remarks: leaves.flatMap(({ path, to }) => remarksOn('applied', [path], { note: `stored as ${quoteValue(to)}` })),
    goal: 'cleared',
  };
}

/** Fields on an applier's record that the object does not have: the writer's, or with no step, anyone's. */
export function findOwnedButAbsent(situation: Situation): DetailedFinding[] {
  const { live, merged, manifest, trace, refusal } = situation;
  const side = trace ? merged : live;

  const version = stringIn(side.value, 'apiVersion') ?? '';
  const entries = side.entries.filter(
    (entry) => entry.operation === 'Apply' && entry.apiVersion === version && (!trace || isWriter(situation, entry)),
  );
  // What a feature gate drops is absent for another reason, which `needs-version` gives.
  const isGated = trace?.unknowns.some(({ reason }) => reason === 'needs-version');
  if (refusal || entries.length === 0 || isGated) return [];
  const present = wholeValue(side.type, side.value ?? null);
  return entries.flatMap((entry): DetailedFinding[] => {
    const paths = leavesOf(difference(entry.fields, present)).filter(
      (path) => valueIn(side, path) === undefined && !startsWith(path, STRING_DATA) && !isDisputed(situation, path),
    );
    if (paths.length === 0) return [];
    const shown = paths.filter((path) => valueIn(manifest, path) !== undefined);
    return [
      {
        code: 'owned-but-absent',
        severity: 'note',
        title: `${nameOwners([entry])} owns ${nameFields(paths)}, which the object does not have`,
        detail:
          'The server does not store a null, zero or empty value here, yet records the claim. Each apply then looks like a change, and another manager who sends the same value gets a conflict.',
        paths,
        remarks: remarksOn('applied', shown, { note: 'owned, never stored' }),
        goal: trace && 'cleared',
      },
    ];
  });
}

/** A write may edit `managedFields`. If it breaks them, the server keeps the old ones and says nothing. */
export function findIgnoredRewrite({ applies, trace, step, shows, resource }: Situation): DetailedFinding | undefined {
  const write = trace?.main;
  if (shows !== 'result' || !resource || !write || applies || step?.subresource) return undefined;
  const { before, request } = write;
  const { body } = request;
  if (!isList(body) && getIn(body, MANAGED_FIELDS) === undefined) return undefined;
  const sent =
    isList(body) && isMap(before?.object)
      ? applyJsonPatch(withManagedFields(before.object, before.entries), body)
      : body;
  const written = getIn(sent, MANAGED_FIELDS);
  try {
    // One empty entry is the way to reset them.
    if (!equal(written, [{}])) readEntries(written);
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const detail = `The server cannot read the new entries (${error.message}), so it keeps the old ones without an error.`;
    const title = 'The change to `managedFields` is ignored';
    return { code: 'rewrite-ignored', severity: 'warning', title, detail, paths: [] };
  }
}

/** A custom resource that is written through a version with fewer fields loses the others. */
export function findLostToVersion({ trace, resource, live, shows }: Situation): DetailedFinding | undefined {
  if (!trace || shows !== 'result' || resource?.origin !== 'crd' || resource.convertsByWebhook) return undefined;
  const stored = situationAt(trace.before).live;
  const [old, used = ''] = [stored.value, live.value].map((object) => stringIn(object, 'apiVersion'));
  if (old === used || trace.after.stored === trace.before.stored) return undefined;
  const paths = changesFrom(stored.type, stored.value, live.value)
    .filter(({ kind, path }) => kind === 'removed' && valueIn(live, path) === undefined)
    .map(({ path }) => path);
  if (paths.length === 0) return undefined;
  const title = `${nameFields(paths)} ${agree(paths, 'is', 'are')} lost by writing through ${code(used)}`;
  const detail = `That version has no such ${agree(paths, 'field', 'fields')}, and the CRD has no conversion. The server reads the object in that version, and stores what is left. Write with ${code(old ?? '')} instead.`;
  return { code: 'lost-to-version', severity: 'warning', title, detail, paths };
}
