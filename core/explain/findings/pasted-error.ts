import { OPS } from '../../clients/ops.ts';
import { pathsOf } from '../../fieldpath/field-set.ts';
import type { Path } from '../../fieldpath/path.ts';
import { type Failure, readErrors } from '../../release/read-errors.ts';
import { conflictsNotIn, type FailureCode, type PastedConflict, sameFailure } from '../../release/server-messages.ts';
import { getCommand, namedBy } from '../../release/wanted-objects.ts';
import { conflictPath } from '../../server/conflict-message.ts';
import { groupsOf } from '../../value/group-by.ts';
import { type Analysis, decisiveStep, situationOf } from '../facts/analyse.ts';
import { type KnownManager, knownManager } from '../facts/known-managers.ts';
import type { Situation } from '../facts/situation.ts';
import { agree, code, count, fullStop, itOrThem, listOf, sentences } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

type Wording = Pick<DetailedFinding, 'code' | 'severity' | 'title' | 'detail'>;

/** What each kind of refusal says, and its usual cause. */
const REFUSALS: Record<Exclude<FailureCode, 'conflict'>, readonly [what: string, likelyCause?: string]> = {
  'not-in-release': [
    'it exists, and is not part of the Helm release',
    'Something else made it, or another Helm release did. Helm adopts it with `--take-ownership`, or once it has the label and annotations that the error lists.',
  ],
  denied: [
    'an admission webhook or policy denied it',
    'That is a rule of your cluster, and has nothing to do with who owns a field.',
  ],
  'old-version': [
    'it cannot be converted to the API version of one of its owners',
    'An entry of its `managedFields` probably names a version that the CRD no longer serves, or the conversion webhook is down.',
  ],
  'managed-fields': [
    'the manifest that was sent has `managedFields`',
    'It was probably copied from a live object: by an export, or by a chart’s `lookup`, which runs only against a cluster.',
  ],
  'live-duplicate': [
    'a list in the live object has two items with the same key',
    'The fault is not in the manifest. A client-side apply or a patch put the second copy there, and whatever merges by key cannot read the list. Find out which copy is in effect, and remove the other with `kubectl edit`.',
  ],
  'old-schema': [
    'its own copy of the schema lacks a field',
    'The cluster is probably newer than the tool, which compares the objects by itself. Upgrade it, or have the server compare them (`ServerSideDiff=true`). Otherwise the field is misspelled.',
  ],
  'duplicate-key': [
    'a list has two items with the same key',
    'Client-side apply lets that pass, and server-side apply does not. Find out which copy is in effect before you delete one.',
  ],
  'unknown-field': [
    'a field is not in the schema',
    'It is misspelled, or newer than the CRD or the cluster. If the manifest does not have it, it is in the live object, and its owners are on record in an older API version.',
  ],
  'missing-key': ['a list item lacks the field that names it'],
  'wrong-type': ['a value has the wrong type', 'A number or a boolean that should be text needs quotes.'],
  'stored-version': [
    'the CRD drops a version in which objects may still be stored',
    'Migrate those objects, then remove the version from `status.storedVersions`.',
  ],
  immutable: [
    'it changes a field that cannot change',
    'Keep the live value, or delete the object and create it again. Force does not help.',
  ],
  'too-long': [
    'a value is too long',
    'In annotations, that is usually the copy of the manifest which client-side apply keeps. Server-side apply needs none.',
  ],
  'duplicate-value': [
    'two list items have the same value',
    'One is probably in the live object already, under another key, and another manager owns it.',
  ],
  'one-of': [
    'it has two fields that exclude each other',
    'One is probably a leftover in the live object: a default, or another manager’s. An apply deletes only what it owned, and force does not help.',
  ],
  required: [
    'a required field is missing',
    'If the manifest has it, another manager probably keeps part of an item that the manifest dropped or renamed.',
  ],
  malformed: [
    'a value is not in the form that its field needs',
    'Correct it in the manifest. This has nothing to do with who owns a field.',
  ],
  invalid: ['the result is not valid', 'The server checks the merged object, so the cause may be in the live object.'],
  stale: [
    'its `resourceVersion` is out of date',
    'Leave `metadata.resourceVersion` out of the manifest, or try again.',
  ],
  'unknown-kind': [
    'the cluster does not have its kind in that version',
    'Its CRD is not installed yet, or the API version has been removed.',
  ],
  forbidden: ['the request is not allowed', 'That is usually RBAC, and has nothing to do with who owns a field.'],
  'not-found': ['it does not exist'],
  exists: ['it exists already', 'The tool meant to create it. Import it, or delete it first.'],
  other: ['the cause is not one that is known here'],
};

/** Fields whose conflicts nearly always have one cause, whoever the owner is. */
const USUAL_CONFLICTS: readonly (readonly [path: RegExp, likelyCause: string])[] = [
  [
    /\.caBundle$/,
    'A controller injects the certificate there, and will do so again. Leave `caBundle` out of the manifest: forcing a placeholder breaks the webhook.',
  ],
  [/^\.status\./, 'The manifest has a `status`, as generated CRDs and exports often do. Delete that from it.'],
  [
    /^\.spec\.versions$/,
    'Two installers bring this CRD, in different versions. Forcing replaces its whole schema, so check that yours is the newer.',
  ],
];

/** Faults of the request itself. A manifest without them is simply not the one that failed. */
const IN_THE_TEXT: readonly FailureCode[] = ['duplicate-key', 'missing-key', 'wrong-type'];
/** No prediction covers these. */
const BEYOND_PREDICTION: readonly FailureCode[] = ['denied', 'forbidden', 'live-duplicate', 'old-schema', 'other'];

/** Tells what a pasted error means, marks its fields, and says whether the prediction agrees with it. */
export function comparePastedError(analysis: Analysis, step: number): DetailedFinding[] {
  const { scenario } = analysis;
  if (!scenario.error?.trim() || step !== decisiveStep(analysis)) return [];
  const failures = readErrors(scenario.error);
  const situation = situationOf(analysis, step);
  const result = situation.trace?.result;
  const [predicted] = result && result.outcome !== 'ok' ? readErrors(`error: ${result.message}`) : [];
  // Failures that name no object may all have been taken for this one's. It had only one of them.
  const failure = failures.find((other) => predicted && sameFailure(other, predicted)) ?? failures.at(-1);
  if (!failure) {
    const [title, detail] = ['The pasted text is no error that is known here', 'Paste all of it, from its first line.'];
    return [{ code: 'pasted-error-unread', severity: 'note', title, detail, paths: [] }];
  }
  const paths = pathsNamedBy(failure, situation);
  const remarks = (['live', 'applied', 'merged'] as const).flatMap((pane) => remarksOn(pane, paths, { named: true }));
  const wording = result ? compare(failure, predicted, analysis, situation) : describeAlone(failure, situation);
  return wording ? [{ ...wording, paths, remarks }] : [];
}

function pathsNamedBy({ conflicts: pasted, fields }: Failure, { conflicts, live }: Situation): Path[] {
  const named = [...pasted.map(({ path }) => path), ...fields.map((field) => `.${field}`)];
  const placed = new Map(conflicts.map(({ path, at }) => [conflictPath(path), at]));
  if (named.some((path) => !placed.has(path))) {
    for (const path of live.entries.flatMap(({ fields }) => pathsOf(fields)))
      placed.set(conflictPath(path), placed.get(conflictPath(path)) ?? path);
  }
  return named.flatMap((path) => (placed.has(path) ? [placed.get(path) as Path] : []));
}

function describeAlone(failure: Failure, { live }: Situation): Wording {
  const { source, object, conflicts } = failure;
  const name = object.name && code([object.namespace, object.name].filter(Boolean).join('/'));
  const subject =
    [namedBy(failure).kind && `${name ? '' : 'a '}${namedBy(failure).kind}`, name].filter(Boolean).join(' ') ||
    'an object';
  const owners = [...new Set(conflicts.flatMap(({ manager }) => manager || []))];
  const what =
    failure.code === 'conflict'
      ? `${conflicts.length > 0 ? count(conflicts.length, 'field') : 'fields'} ${agree(conflicts, 'belongs', 'belong')} to ${listOf(owners, code) || 'another manager'}`
      : `${REFUSALS[failure.code][0]}${failure.fields.length > 0 ? ` (${listOf(failure.fields, code, 2)})` : ''}`;
  const who = source ? source.replace(/^an /, 'An ') : 'A client';
  const manifest = failure.render ? `the manifest that failed, from \`${failure.render}\`` : 'the manifest that failed';
  const next =
    live.value === undefined
      ? `To see why and what to do, add the live object, from \`${getCommand(failure)}\`, and ${manifest}.`
      : `To see why and what to do, add ${manifest}.`;
  return {
    code: 'pasted-error',
    severity: live.value === undefined ? 'warning' : 'note',
    title: `${who} could not apply ${subject}: ${what}`,
    detail: `${describeCause(failure)}\n${next}`,
  };
}

function describeCause({ code: kind, conflicts, message, source }: Failure): string {
  if (kind !== 'conflict') return sentences(`The error says: ${fullStop(message)}`, REFUSALS[kind][1]);
  const byOwner = groupsOf(conflicts, ({ manager, subresource }) => `${manager}/${subresource}`);
  return byOwner
    .slice(0, 10)
    .map((own) => describeOwner(own, source))
    .join('\n');
}

function describeOwner(conflicts: readonly [PastedConflict, ...PastedConflict[]], source = ''): string {
  const [{ manager, subresource }] = conflicts;
  const fields = listOf(conflicts, ({ path }) => code(path), 10);
  if (!manager)
    return `Something other than the add-on has set ${fields}: probably an edit by hand, or an earlier install of your own. Put your values in the add-on's configuration, then update it with \`--resolve-conflicts OVERWRITE\`; \`PRESERVE\` keeps the live ones.`;
  const { about, advice, ...known } = knownManager({ manager, subresource }) ?? {};
  const [, usual] = USUAL_CONFLICTS.find(([field]) => conflicts.some(({ path }) => field.test(path))) ?? [];
  const isItself = source !== '' && about === source;
  const introduced = about && about.toLowerCase() !== manager ? `${code(manager)}, which is ${about},` : code(manager);
  const likely = usual ?? sentences(guessCause(conflicts, known, isItself), advice);
  return `${introduced} owns ${fields}. ${likely}`;
}

function guessCause(
  conflicts: readonly [PastedConflict, ...PastedConflict[]],
  { role, reconciles }: Partial<KnownManager>,
  isItself: boolean,
): string {
  const [{ manager, apiVersion }] = conflicts;
  const it = itOrThem(conflicts);
  if (isItself && !apiVersion)
    return 'An applier cannot conflict with itself, so the tool now sends another name, as it does inside another program.';
  if (isItself || role === 'record' || manager === OPS['kubectl-apply'].manager)
    return 'That is probably how the object was deployed before server-side apply. The manifest has another value, or lacks a default in it.';
  if (reconciles) return `It will write ${it} again, so forcing does not last.`;
  return role === 'person'
    ? `Someone probably changed ${it} by hand, and the manifest has another value.`
    : `It was the last to change ${it}, and the manifest has another value.`;
}

function compare(
  failure: Failure,
  predicted: Failure | undefined,
  { scenario }: Analysis,
  { step, trace, live, tool }: Situation,
): Wording | undefined {
  if (failure.code === 'not-found' && live.value === undefined) return undefined;
  if (predicted && sameFailure(failure, predicted)) {
    const same = failure.conflicts.length > 1 ? `the same ${failure.conflicts.length} conflicts` : 'the same cause';
    return {
      code: 'pasted-error-agrees',
      severity: 'note',
      title: 'The prediction agrees with the pasted error',
      detail: `Both name ${same}.`,
    };
  }
  const difference = describeDifference(failure, predicted);
  const earlier = (title: string, severity: Wording['severity'] = 'note'): Wording => ({
    code: 'pasted-error',
    severity,
    title,
    detail: difference,
  });

  if (scenario.changedSinceError || scenario.steps.length > 1)
    return earlier('The pasted error is from before your changes');
  if (failure.code === 'conflict' && step?.force) return earlier('The pasted error came from an apply without force');
  if (failure.tool && tool && failure.tool !== tool)
    return earlier(`The pasted error came from ${failure.source}, not from ${tool}`);
  if (trace?.result.outcome === 'ok' && IN_THE_TEXT.includes(failure.code) && failure.message.includes('typed patch'))
    return earlier('The pasted error came from another manifest, since this one does not have its fault', 'warning');

  const isBeyond = BEYOND_PREDICTION.includes(failure.code);
  const rendered = failure.render ? ` Render it with \`${failure.render}\`.` : '';
  return {
    code: 'pasted-error-differs',
    severity: 'error',
    title: isBeyond
      ? 'The pasted error has a cause that no prediction covers'
      : 'The pasted error contradicts this prediction',
    detail: sentences(
      difference,
      !isBeyond &&
        `So the manifest, the live object or the manager is not what it was then.${rendered} An admission webhook can also make a difference.`,
    ),
  };
}

function describeDifference(failure: Failure, predicted: Failure | undefined): string {
  if (failure.code !== 'conflict') return describeCause(failure);
  const describe = ({ manager, path }: PastedConflict): string => `${code(path)}${manager && ` (${code(manager)})`}`;
  const missing = conflictsNotIn(failure.conflicts, predicted?.conflicts ?? []);
  const extra = conflictsNotIn(predicted?.conflicts ?? [], failure.conflicts);
  return sentences(
    missing.length > 0 && `No conflict here, but in the error: ${listOf(missing, describe)}.`,
    extra.length > 0 && `A conflict here, but not in the error: ${listOf(extra, describe)}.`,
  );
}
