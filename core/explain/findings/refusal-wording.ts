import { diffChars } from 'diff';
import { OPS } from '../../clients/ops.ts';
import type { Cause, CauseCode } from '../../cluster/refusal.ts';
import { fieldName, isField, type Path } from '../../fieldpath/path.ts';
import type { Type } from '../../schema/type.ts';
import { stringIn } from '../../value/nested.ts';
import type { Value } from '../../value/value.ts';
import { typeAt, uniquePaths, valueIn } from '../facts/ownership.ts';
import { kindOf, type Situation } from '../facts/situation.ts';
import {
  agree,
  code,
  describeType,
  itemKey,
  listOf,
  nameField,
  nameFields,
  quoteValue,
  sentences,
} from '../phrases.ts';
import type { DetailedFinding } from './finding.ts';

export type RefusalCode = CauseCode | 'emptied' | 'old-version';

/** A cause, with its paths. */
export interface PlacedCause {
  code: RefusalCode | 'leftover';
  cause: Cause;
  path: Path;
  related: readonly Path[];
  value: Value | undefined;
  /** The field from the live object that the manifest clashes with. */
  leftover: Path | undefined;
}

type Describe = (
  causes: readonly [PlacedCause, ...PlacedCause[]],
  situation: Situation,
) => Pick<DetailedFinding, 'title' | 'detail' | 'otherwise'>;

const pathsOf = (causes: readonly PlacedCause[]): Path[] => uniquePaths(causes.map(({ path }) => path));
const fields = (causes: readonly PlacedCause[]): string => nameFields(pathsOf(causes));
const serverSays = (causes: readonly PlacedCause[]): string =>
  `The server says: ${listOf(causes, ({ cause }) => cause.message, 2)}.`;

export const REFUSALS: Partial<Record<RefusalCode, Describe>> & { other: Describe } = {
  'unknown-kind': ([{ value }], situation) => {
    const similar = similarKind(situation);
    return {
      title: `The server has no ${code(kindOf(situation))} in ${quoteValue(value)}`,
      detail: similar
        ? `It has ${code(similar.kind)} in ${code(similar.apiVersion)}. Fields may differ between versions.`
        : 'The kind or its version may be misspelled, removed from Kubernetes, or off by default in 1.34.',
      otherwise: 'Correct `apiVersion` or `kind`.',
    };
  },
  'duplicate-key': (causes) => ({
    title: `The manifest lists ${fields(causes)} more than once`,
    detail: `The server tells the items of this list apart by their key, here ${code(itemKey(causes[0].path))}. A create or a client-side apply lets a repeat through. A server-side apply cannot be merged at all.`,
  }),
  'missing-key': ([{ path }], { type }) => ({
    title: `${nameField(path)} lacks its key`,
    detail: `The server cannot tell which item this is. ${nameField(path.slice(0, -1))} is a ${describeType(typeAt(type, path.slice(0, -1)))}.`,
    otherwise: 'Give the item its key, or remove it.',
  }),
  'unknown-field': (causes, situation) => {
    const [similar, home] = [similarField(situation.type, causes[0].path), nearbyHome(situation.type, causes[0].path)];
    return {
      title: `${fields(causes)} ${agree(causes, 'is not a field', 'are not fields')} of ${kindOf(situation)}`,
      detail: sentences(
        similar
          ? `Did you mean ${code(similar)}?`
          : home
            ? `Check its indentation: there is such a field in ${nameField(home)}.`
            : 'It may be misspelled, belong elsewhere, or need a newer schema.',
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
  required: (causes, { live }) => ({
    title: `The result lacks the required ${fields(causes)}`,
    detail: sentences(
      valueIn(live, causes[0].path) !== undefined && 'The live object has it, and this step removes it.',
      serverSays(causes),
    ),
    otherwise: 'Add it to the manifest.',
  }),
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
  stale: (causes) => ({
    title: `The manifest carries a stale ${fields(causes)}`,
    detail:
      'It was probably exported from a cluster. With this field, the server writes only if the object is still that very version. That has nothing to do with ownership, and force does not override it.',
  }),
  'managed-fields': (causes, { step }) => ({
    title: 'The manifest carries `managedFields`',
    detail:
      step && OPS[step.op].body === 'manifest'
        ? 'It was probably exported from a cluster. The server keeps that record itself, and refuses an apply that includes it.'
        : serverSays(causes),
  }),
  patch: ([{ cause }], { trace }) => {
    const pointer = stringIn(trace?.body, ...cause.location, 'path');
    return {
      title: pointer === undefined ? 'The patch does not apply' : `The patch does not apply at ${code(pointer)}`,
      detail: sentences(
        `${cause.message.replace(/^./, (letter) => letter.toUpperCase())}.`,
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
  'old-version': (causes) => ({
    title: `An owner's older API version lacks ${fields(causes)}`,
    detail:
      'Each owner is on record in the API version that it wrote with. The server converts the result to each of those versions, and fails where a field does not exist there.',
    otherwise: 'Have that owner write with the newer version.',
  }),
  other: (causes) => ({
    title: causes[0].cause.message.split('\n', 1).join(),
    detail: 'The server refuses the request. Force does not change that.',
  }),
};

/** The name that a word is most likely a misspelling of. */
export function closestName(word: string, names: readonly string[]): string | undefined {
  const typed = word.toLowerCase();
  const allowed = typed.length > 4 ? [0, 1, 2] : [0, 1];
  return allowed
    .map((maxEditLength) =>
      names.find((name) =>
        maxEditLength ? diffChars(typed, name.toLowerCase(), { maxEditLength }) : typed === name.toLowerCase(),
      ),
    )
    .find(Boolean);
}

/** The declared field that an unknown one is most likely a misspelling of. */
export function similarField(type: Type, path: Path): string | undefined {
  return closestName(fieldName(path.at(-1) ?? ''), [...(typeAt(type, path.slice(0, -1)).map?.fields.keys() ?? [])]);
}

/** The map one level out or in that does declare an unknown field. */
export function nearbyHome(type: Type, path: Path): Path | undefined {
  const parent = path.slice(0, -1);
  const outer = parent.slice(0, isField(parent.at(-1)) ? -1 : -2);
  const inner = [...(typeAt(type, parent).map?.fields.values() ?? [])].map(({ element }) => [...parent, element]);
  return [outer, ...inner].find((place) => typeAt(type, place).map?.fields.has(fieldName(path.at(-1) ?? '')));
}

export interface TypeMeta {
  apiVersion: string;
  kind: string;
}

/** What a manifest that the server has no kind for most likely means: its kind in today's version, or spelled right. */
export function similarKind({ resource, trace }: Situation): TypeMeta | undefined {
  const served = [...(resource?.versions.values() ?? [])].find((version) => version.served);
  if (resource && served) return { apiVersion: served.apiVersion, kind: resource.kind };
  const builtIn = Object.keys(trace?.before.cluster.catalog.kinds ?? {}).map((id) => id.split(' ') as [string, string]);
  const kind = closestName(
    stringIn(trace?.body, 'kind') ?? '',
    builtIn.map(([, name]) => name),
  );
  const [apiVersion] = builtIn.find(([, name]) => name === kind) ?? [];
  return kind && apiVersion ? { apiVersion, kind } : undefined;
}
