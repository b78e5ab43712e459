import { helmReleaseOf } from '../../clients/helm/chart.ts';
import { OPS } from '../../clients/ops.ts';
import { type Cause, formatLocation } from '../../cluster/refusal.ts';
import { fieldPath, type Path } from '../../fieldpath/path.ts';
import { LAST_APPLIED } from '../../server/last-applied.ts';
import { equal } from '../../value/compare.ts';
import { getIn, stringIn } from '../../value/nested.ts';
import { isMap, type Value } from '../../value/value.ts';
import { isBlank } from '../facts/changes.ts';
import { defaultsAmong, typeAt, valueIn } from '../facts/ownership.ts';
import { pathsIn, uniquePaths } from '../facts/paths.ts';
import { kindOf, type Situation } from '../facts/situation.ts';
import { describeType, itemKey, nameField, nameFields, quoteValue } from '../name-fields.ts';
import { agree, capitalise, code, listOf, sentences, shorten } from '../phrases.ts';
import type { RefusalCode } from '../report.ts';
import type { DetailedFinding } from './finding.ts';
import {
  describeOtherVersion,
  isOfAnotherVersion,
  nearbyHome,
  similarField,
  similarKind,
  versionWith,
} from './unknown-names.ts';

/** A cause, with its paths. */
export interface PlacedCause {
  code: RefusalCode;
  cause: Cause;
  path: Path;
  related: readonly Path[];
  value: Value | undefined;
  /** The fields from the live object that the manifest clashes with. */
  leftovers: readonly Path[];
  /** The fields within the clash that the manifest no longer sets. */
  dropped: readonly Path[];
}

export type RefusalWording = Pick<DetailedFinding, 'title' | 'detail' | 'otherwise'>;
type Describe = (causes: readonly [PlacedCause, ...PlacedCause[]], situation: Situation) => RefusalWording;

/** The server's words, without the dump of a Go value that some of them hold. */
export function plainWords({ message }: Cause): string {
  const [line = ''] = message.split('\n', 1);
  return line
    .replace(/&?value\.valueUnstructured\{Value:(.*?)\}(?=$|[,\]])/g, '$1')
    .replace(/Invalid value: (?:[&[(]|\w+[.[]|\{).*[})](?=: )/, 'Invalid value');
}

function messageWithoutPath({ cause }: PlacedCause): string {
  const path = `${formatLocation(cause.location)}: `;
  return plainWords(cause).slice(cause.message.startsWith(path) ? path.length : 0);
}

const pathsOf = (causes: readonly PlacedCause[]): Path[] => uniquePaths(pathsIn(causes));
const fields = (causes: readonly PlacedCause[]): string => nameFields(pathsOf(causes));
const serverSays = (causes: readonly PlacedCause[]): string =>
  `The server says: ${listOf(causes, ({ cause }) => plainWords(cause), 2)}.`;

export function wordRefusal(causes: readonly [PlacedCause, ...PlacedCause[]], situation: Situation): RefusalWording {
  return (REFUSALS[causes[0].code] ?? REFUSALS.other)(causes, situation);
}

const REFUSALS: Partial<Record<RefusalCode, Describe>> & { other: Describe } = {
  'unknown-kind': ([{ cause }], situation) => {
    const apiVersion = situation.writer?.apiVersion;
    if (isOfAnotherVersion(cause))
      return describeOtherVersion([`${code(kindOf(situation))} in ${quoteValue(apiVersion)}`], cause, situation);
    const similar = similarKind(situation);
    return {
      title: `The server has no ${code(kindOf(situation))} in ${quoteValue(apiVersion)}`,
      detail: similar
        ? `It has ${code(similar.kind)} in ${code(similar.apiVersion)}. Fields may differ between versions.`
        : 'The kind or its version may be misspelled, removed from Kubernetes, or off by default.',
      otherwise: 'Correct `apiVersion` or `kind`.',
    };
  },
  'duplicate-key': (causes, { trace }) => ({
    title: `The manifest lists ${fields(causes)} more than once`,
    detail: `The server tells the items of this list apart by their key, here ${code(itemKey(causes[0].path))}. A create or a client-side apply lets a repeat through. A server-side apply cannot be merged at all. ${tellCopies(causes[0].cause, trace?.sent)}`,
  }),
  'missing-key': ([{ path }], { type }) => ({
    title: `${nameField(path)} lacks its key`,
    detail: `The server cannot tell which item this is. ${nameField(path.slice(0, -1))} is a ${describeType(typeAt(type, path.slice(0, -1)))}.`,
    otherwise: 'Give the item its key, or remove it.',
  }),
  'unknown-field': (causes, situation) => {
    const newer = causes.filter(({ cause }) => isOfAnotherVersion(cause));
    if (newer[0]) return describeOtherVersion(pathsOf(newer).map(nameField), newer[0].cause, situation);
    const elsewhere = versionWith(situation, causes[0].path);
    const isCustom = situation.resource?.origin === 'crd';
    const [similar, home] = [similarField(situation.type, causes[0].path), nearbyHome(situation, causes[0].path)];
    return {
      title: `${fields(causes)} ${agree(causes, 'is not a field', 'are not fields')} of ${kindOf(situation)}`,
      detail: sentences(
        elsewhere && `${code(elsewhere)} has such a field.`,
        similar
          ? `Did you mean ${code(similar)}?`
          : home
            ? `Check its indentation: it fits in ${nameField(home)}.`
            : isCustom
              ? "The cluster's CRD does not declare it. If a newer CRD does, upgrade the CRD first: Helm never upgrades those in `crds/`."
              : 'It may be misspelled, or belong elsewhere.',
        'One field that the schema lacks makes the server refuse the whole request.',
      ),
    };
  },
  'wrong-type': (causes, { type }) => {
    const [{ path, value }] = causes;
    const wanted = typeAt(type, path);
    const unquoted = wanted.scalar === 'string' && typeof value !== 'object';
    return {
      title:
        causes.length === 1 && wanted.scalar !== 'untyped'
          ? `${nameField(path)} must be a ${describeType(wanted)}, not ${quoteValue(value)}`
          : `${fields(causes)} ${agree(causes, 'has', 'have')} a value that does not fit`,
      detail: unquoted
        ? 'Without quotes, YAML reads numbers, and words such as `yes` and `on`, as something other than text.'
        : serverSays(causes),
      otherwise: 'Only you know what was meant: correct the value.',
    };
  },
  'duplicate-value': (causes) => ({
    title: `${fields(causes)} repeats ${quoteValue(causes[0].value)}, which must be unique`,
    detail: serverSays(causes),
    otherwise: 'Rename or remove one of the two.',
  }),
  'one-of': (causes) => ({
    title: `${nameFields([causes[0].path, ...causes[0].related])} cannot be set ${causes[0].related.length > 0 ? 'together' : 'here'}`,
    detail: serverSays(causes),
    otherwise: 'Keep only one of them.',
  }),
  required: (causes) => {
    const [related] = causes[0].related;
    return {
      title: `The result lacks ${fields(causes)}, which ${related ? `${nameField(related)} requires` : `${agree(causes, 'is', 'are')} required`}`,
      detail: serverSays(causes),
      otherwise: 'Add it to the manifest.',
    };
  },
  mismatch: (causes) => ({
    title: `${nameFields([causes[0].path, ...causes[0].related])} ${causes[0].related.length > 0 ? 'do not agree' : 'does not fit the rest'}`,
    detail: serverSays(causes),
    otherwise: 'Change one of them.',
  }),
  'not-allowed': invalid('is not one of the allowed values'),
  malformed: invalid('is not in the required form'),
  'out-of-range': invalid('is out of range'),
  'too-long': (causes, situation) =>
    isLastAppliedTooLong(situation, causes[0].path)
      ? {
          title: 'The manifest is too large for a client-side apply',
          detail: `A client-side apply keeps a copy of the whole manifest in an annotation, and a server-side apply does not. ${serverSays(causes)}`,
        }
      : invalid('is too long')(causes, situation),
  rule: (causes) => ({
    title: `${capitalise(fields(causes) || 'the object')} ${agree(pathsOf(causes), 'breaks', 'break')} a rule of the CRD: ${code(messageWithoutPath(causes[0]).replace(/^Invalid value(: "\w+")?: /, ''))}`,
    detail: serverSays(causes),
    otherwise: 'Change the manifest so that the rule holds.',
  }),
  'stored-version': (causes) => ({
    title: `The CRD cannot drop ${listOf(causes, ({ value }) => quoteValue(value))} while \`status.storedVersions\` lists it`,
    detail:
      'Objects may still be stored in that version. Once they have all been written again, take it out of that list.',
    otherwise:
      'First make another version the storage version, and write every object again. Then patch that list, and drop the version.',
  }),
  'not-in-release': (causes, situation) => {
    const other = helmReleaseOf(situation.live.value)?.name;
    return {
      title: `Helm will not take over this ${kindOf(situation)}: invalid ownership metadata`,
      detail: `It exists already, ${other ? `as part of the Helm release ${code(other)}` : 'and no Helm release made it'}. Helm checks ${fields(causes)}, and stops the whole upgrade before it sends anything.`,
      otherwise: 'Upgrade with `--take-ownership`, give the object in the chart another name, or delete the live one.',
    };
  },
  immutable: (causes, situation) => ({
    title: `${fields(causes)} cannot be changed`,
    detail: `The server allows no such change once a ${kindOf(situation)} exists, even with force.`,
    otherwise: 'To change it, delete the object and create it again.',
  }),
  'malformed-key': (causes) => ({
    title: `${fields(causes)} has a malformed key or value`,
    detail: serverSays(causes),
    otherwise: 'Choose a key of letters, digits, `-`, `_` and `.`, with at most one `/` after a domain.',
  }),
  stale: (causes, situation) => ({
    title: `The manifest carries a stale ${fields(causes)}`,
    detail: `${howItGotThere(situation)} With this field, the server writes only if the object is still that very version. That has nothing to do with ownership, and force does not override it.`,
  }),
  'managed-fields': (causes, situation) => ({
    title: 'The manifest carries `managedFields`',
    detail:
      situation.step && OPS[situation.step.op].body === 'manifest'
        ? `${howItGotThere(situation)} The server keeps that record itself, and refuses an apply that includes it.`
        : serverSays(causes),
  }),
  patch: ([{ cause }], { trace }) => {
    const pointer = stringIn(trace?.body, ...cause.location, 'path');
    return {
      title: pointer === undefined ? 'The patch does not apply' : `The patch does not apply at ${code(pointer)}`,
      detail: sentences(
        `${capitalise(cause.message)}.`,
        /\/(labels|annotations)\/.+\//.test(pointer ?? '') &&
          'A `/` inside a key must be written `~1`, or it is read as nesting.',
      ),
      otherwise: 'Compare the patch with the live object: it expects something that is not there.',
    };
  },
  emptied: (causes) => ({
    title: `${fields(causes)} becomes null when its last field goes`,
    detail:
      'Your manifest sets nothing in it. When the server deletes the last field of a map, it leaves null instead of `{}`, and the schema does not allow null.',
  }),
  'old-version': (causes, situation) => {
    const [{ cause, path }] = causes;
    const [old, current] = [code(cause.apiVersion ?? ''), code(situation.writer?.apiVersion ?? '')];
    const isGone = !situation.resource?.versions.has(cause.apiVersion ?? '');
    const isDefault =
      valueIn(situation.manifest, path) === undefined &&
      defaultsAmong(situation.resource, situation.live, [path]).length > 0;
    return {
      title: `Owners are on record in ${old}, which ${isGone || path.length === 0 ? 'the CRD no longer has' : `lacks ${fields(causes)}`}`,
      detail: sentences(
        isDefault && `${nameField(path)} is a default of ${current}, so the object has it although no manifest does.`,
        'Each owner is on record in the API version that it wrote with. The server converts the object to each of those versions, and fails where it does not fit.',
      ),
      otherwise: `Have those owners write with ${current}.`,
    };
  },
  other: (causes) => ({
    title: shorten(plainWords(causes[0].cause), 300),
    detail: 'Those are the words of the refusal. No more is known here about its cause, and force does not change it.',
  }),
};

function invalid(fault: string): Describe {
  return (causes) => {
    const [{ path, value }] = causes;
    const subject = `${nameField(path)}${value === undefined || typeof value === 'object' ? '' : `, ${quoteValue(value)},`}`;
    return {
      title: pathsOf(causes).length > 1 ? `${fields(causes)} are not valid` : `${capitalise(subject)} ${fault}`,
      detail: serverSays(causes),
      otherwise: 'Only you know what was meant: correct the value.',
    };
  };
}

/** What an item of a list says besides its key. */
export function describeCopy(item: Value | undefined): string {
  if (!isMap(item)) return quoteValue(item);
  const { name: _, ...rest } = item;
  return isBlank(rest) ? 'empty' : quoteValue(rest);
}

function tellCopies({ location, related = [] }: Cause, body: Value | undefined): string {
  const [first, last] = [getIn(body, related[0] ?? location), getIn(body, location)];
  return equal(first, last)
    ? 'The copies are the same.'
    : `The first is ${describeCopy(first)}, and the last is ${describeCopy(last)}.`;
}

export function isLastAppliedTooLong({ applies, merged }: Situation, path: Path): boolean {
  const isClientSide = !applies && getIn(merged.value, LAST_APPLIED) !== undefined;
  return isClientSide && equal(path, fieldPath('metadata', 'annotations'));
}

/** How metadata that only a server writes came into a manifest. */
function howItGotThere({ tool, trace, live }: Situation): string {
  const uid = stringIn(trace?.body, 'metadata', 'uid');
  return tool === 'Helm' && uid && uid === stringIn(live.value, 'metadata', 'uid')
    ? 'It is a copy of the live object, so the chart most likely prints what its `lookup` returns. Have it copy only the data.'
    : 'It was probably exported from a cluster.';
}
