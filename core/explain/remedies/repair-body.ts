import { fieldPath } from '../../fieldpath/path.ts';
import { pathAt } from '../../merge/locate.ts';
import { diffStringMap, fromPointer, toPointer } from '../../patch/diff-json-patch.ts';
import type { Edit } from '../../text/edit-value.ts';
import { nearestPosition } from '../../text/position.ts';
import { readDocument } from '../../text/read-value.ts';
import { groupsOf } from '../../value/group-by.ts';
import { parseNumber } from '../../value/json.ts';
import { getIn, type Location, mapIn, stringIn } from '../../value/nested.ts';
import { isList, isMap, type Value } from '../../value/value.ts';
import { withIdentity } from '../facts/manifest-of.ts';
import { typeAt } from '../facts/ownership.ts';
import { similarField, similarKind } from '../findings/refusal-wording.ts';
import { agree, code } from '../phrases.ts';
import { bodyOf, removals, type Suggester, type WriteSituation } from './candidate.ts';

// Remedies for a body that is wrong in itself.

export const dropRepeats: Suggester = ({ causes = [] }) => {
  const groups = groupsOf(causes, ({ related }) => JSON.stringify(related)).map((repeats) => [
    ...(repeats[0].related ?? []),
    ...repeats.map(({ location }) => location),
  ]);
  const without = (locations: readonly Location[]): Edit[] =>
    locations.map((location) => ({ location, value: undefined }));
  return [
    { code: 'keep-last', title: 'Keep the last copy', edits: without(groups.flatMap((copies) => copies.slice(0, -1))) },
    { code: 'keep-first', title: 'Keep the first copy', edits: without(groups.flatMap((copies) => copies.slice(1))) },
  ];
};

export const fixSpelling: Suggester = ({ causes = [] }, { type, trace: { body } }) => {
  const renames = causes.flatMap(({ location }) => {
    const name = similarField(type, pathAt(type, body, location));
    const renamed = name && [...location.slice(0, -1), name];
    return renamed && getIn(body, renamed) === undefined ? [{ location, renamed, name }] : [];
  });
  const edits = renames.flatMap(({ location, renamed }) => [
    { location, value: undefined },
    { location: renamed, value: getIn(body, location) },
  ]);
  return [
    {
      code: 'rename-field',
      title: agree(renames, `Rename it to ${code(renames[0]?.name ?? '')}`, 'Correct the spellings'),
      edits,
    },
  ];
};

export const fixKind: Suggester = (_finding, situation) => {
  const similar = similarKind(situation);
  if (!similar) return [];
  const edits = Object.entries(similar).map(([key, value]) => ({ location: [key], value }));
  return [{ code: 'rename-kind', title: `Make it ${code(`${similar.apiVersion} ${similar.kind}`)}`, edits }];
};

export const fixQuotes: Suggester = ({ causes = [] }, situation) => {
  const { type, trace } = situation;
  const edits = causes.flatMap(({ location }): Edit[] => {
    const [value, { scalar }] = [getIn(trace.body, location), typeAt(type, pathAt(type, trace.body, location))];
    if (value === undefined || typeof value === 'object') return [];
    if (scalar === 'string') return [{ location, value: asTyped(situation, location) ?? String(value) }];
    if (scalar === 'numeric' && /^-?\d+(\.\d+)?$/.test(String(value)))
      return [{ location, value: parseNumber(String(value)) }];
    return scalar === 'boolean' && (value === 'true' || value === 'false')
      ? [{ location, value: value === 'true' }]
      : [];
  });
  return [
    {
      code: 'quote',
      title: edits.every(({ value }) => typeof value === 'string')
        ? `Put ${agree(edits, 'it', 'them')} in quotes`
        : 'Correct the quotes',
      edits,
    },
  ];
};

/** `yes` and `1.10` are to become that very text, not `true` and `1.1`. */
function asTyped({ step: { body } }: WriteSituation, location: Location): string | undefined {
  const document = typeof body === 'string' ? readDocument(body) : undefined;
  const position = document && nearestPosition(document.positions, location);
  return position?.style === 'plain'
    ? String(body)
        .slice(position.valueStart, position.end)
        .replace(/^(?:[&!]\S*\s+)+/, '')
    : undefined;
}

const SERVER_METADATA = ['managedFields', 'resourceVersion', 'uid', 'creationTimestamp', 'generation', 'selfLink'];

export const cleanExport: Suggester = (_finding, situation) => {
  const paths = [
    ...SERVER_METADATA.map((name) => fieldPath('metadata', name)),
    ...(situation.step.subresource ? [] : [fieldPath('status')]),
  ];
  const hasStatus = situation.resource?.versions.get(situation.writer?.apiVersion ?? '')?.hasStatus;
  return [
    {
      code: 'clean',
      title: 'Remove what the server wrote',
      edits: removals(bodyOf(situation), hasStatus ? paths : paths.slice(0, SERVER_METADATA.length)),
    },
  ];
};

const STRING_MAP = /^(.*?\/(?:labels|annotations|matchLabels|nodeSelector|data))\/(.+)$/;

/** Escapes the keys of labels and the like, and creates their map where it is missing. */
export const fixPointers: Suggester = (_finding, { trace: { body }, live }) => {
  const created = new Set<string>();
  const patch = (isList(body) ? body : []).flatMap((operation): Value[] => {
    const [op, pointer = ''] = [stringIn(operation, 'op'), stringIn(operation, 'path')];
    const [, map, key] = STRING_MAP.exec(pointer) ?? [];
    if (op === 'add') created.add(pointer);
    if (!map || !key || !isMap(operation)) return [operation];
    const escaped = { ...operation, path: key.includes('/') ? map + toPointer([key]) : pointer };
    if ((op !== 'add' && op !== 'replace') || created.has(map) || mapIn(live.value, ...fromPointer(map, live.value)))
      return [escaped];
    created.add(map);
    return [{ op: 'add', path: map, value: {} }, escaped];
  });
  const title = isList(body) && patch.length > body.length ? 'Create the map first' : 'Write `/` in the key as `~1`';
  const edits =
    isList(body) && patch.length === body.length
      ? patch.map((operation, index) => ({ location: [index, 'path'], value: stringIn(operation, 'path') }))
      : [{ location: [], value: patch }];
  return [{ code: 'fix-patch', title, edits }];
};

export const patchByKey: Suggester = (_finding, { trace: { body }, live }) => {
  if (!isList(body)) return [];
  const patch = body.flatMap((operation): Value[] => {
    const [op, pointer = '', value] = [
      stringIn(operation, 'op'),
      stringIn(operation, 'path'),
      mapIn(operation, 'value'),
    ];
    const isWholeMap =
      op !== 'test' &&
      value &&
      Object.values(value).every((item) => typeof item === 'string') &&
      mapIn(live.value, ...fromPointer(pointer, live.value));
    return isWholeMap ? diffStringMap(pointer, {}, value as Record<string, string>, true) : [operation];
  });
  return [{ code: 'patch-by-key', title: 'Patch key by key', edits: [{ location: [], value: patch }] }];
};

export const sendAsApply: Suggester = (_finding, { manifest, live }) => {
  if (!isMap(manifest.value)) return [];
  const { apiVersion, kind, metadata } = withIdentity(live.value, {});
  const edits = [
    { location: ['apiVersion'], value: apiVersion },
    { location: ['kind'], value: kind },
    { location: ['metadata', 'name'], value: getIn(metadata, ['name']) },
  ];
  return [{ code: 'send-as-apply', title: 'Send it as a server-side apply', edits, change: { op: 'apply' } }];
};
