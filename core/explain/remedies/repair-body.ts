import { OPS } from '../../clients/ops.ts';
import { fieldPath } from '../../fieldpath/path.ts';
import { pathAt } from '../../merge/locate.ts';
import { diffStringMap, fromPointer, toPointer } from '../../patch/diff-json-patch.ts';
import type { Edit } from '../../text/edit-value.ts';
import { nearestPosition } from '../../text/position.ts';
import { readDocument } from '../../text/read-value.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import { parseNumber } from '../../value/json.ts';
import { getIn, type Location, mapIn, stringIn } from '../../value/nested.ts';
import { isList, isMap, type Value } from '../../value/value.ts';
import { withIdentity } from '../facts/manifest-of.ts';
import { deletions, typeAt } from '../facts/ownership.ts';
import { nameAt, uniquePaths } from '../facts/paths.ts';
import { describeCopy } from '../findings/refusal-wording.ts';
import { isOfAnotherVersion, nearbyHome, similarField, similarKind } from '../findings/unknown-names.ts';
import { nameFields } from '../name-fields.ts';
import { agree, code, itOrThem, listOf } from '../phrases.ts';
import { bodyOf, type Candidate, removals, type Suggester, type WriteSituation } from './candidate.ts';
import { HARM } from './weigh.ts';

// Remedies for a body that is wrong in itself.

export const dropRepeats: Suggester = ({ causes = [], paths }, { trace: { body } }) => {
  const groups = groupsOf(causes, ({ related }) => JSON.stringify(related)).map((repeats) => [
    ...(repeats[0].related ?? []),
    ...repeats.map(({ location }) => location),
  ]);
  const keep = (which: 'first' | 'last', index: 0 | -1): Candidate => {
    const kept = groups.map((copies) => getIn(body, copies.at(index) ?? []));
    const isEmpty = kept.some((copy) => describeCopy(copy) === 'empty');
    return {
      code: `keep-${which}`,
      title: `Keep the ${which} copy${kept.length === 1 ? `, which is ${describeCopy(kept[0])}` : ' of each'}`,
      why:
        which === 'last'
          ? 'Of repeated variables and the like, the last is the one that counts.'
          : 'The last copy is empty.',
      harm: (isEmpty ? HARM.lost : 0) + (which === 'first' ? HARM.overwritten : 0),
      outcome: `${nameFields(paths)} ${agree(paths, 'is', 'are')} ${listOf(kept, describeCopy)}`,
      edits: deletions(groups.flatMap((copies) => copies.toSpliced(index, 1))),
    };
  };
  const areSame = groups.every((copies) =>
    copies.every((copy) => equal(getIn(body, copy), getIn(body, copies[0] ?? []))),
  );
  return areSame
    ? [{ ...keep('last', -1), title: 'Keep one copy', why: 'The copies are the same.' }]
    : [keep('last', -1), keep('first', 0)];
};

function moveEdits(body: Value | undefined, moves: readonly { from: Location; to: Location }[]): Edit[] {
  return moves.flatMap(({ from, to }) => [...deletions([from]), { location: to, value: getIn(body, from) }]);
}

export const fixSpelling: Suggester = ({ causes = [] }, { type, trace: { body } }) => {
  const renames = causes.flatMap(({ location: from, ...cause }) => {
    const name = !isOfAnotherVersion(cause) && similarField(type, pathAt(type, body, from));
    const to = name && [...from.slice(0, -1), name];
    return to && getIn(body, to) === undefined ? [{ from, to, name }] : [];
  });
  const title = agree(renames, `Rename it to ${code(renames[0]?.name ?? '')}`, 'Correct the spellings');
  return {
    code: 'rename-field',
    title,
    why: 'The schema has a field of nearly that name.',
    edits: moveEdits(body, renames),
  };
};

export const fixIndentation: Suggester = ({ causes = [] }, situation) => {
  const { type, value: body } = bodyOf(situation);
  const moves = causes.flatMap(({ location: from, ...cause }) => {
    const path = pathAt(type, body, from);
    const home = isOfAnotherVersion(cause) ? undefined : nearbyHome(situation, path);
    if (!home) return [];
    // A home is a parent of the key, or a map beside it that the manifest may still lack.
    const parent = home.length < path.length ? from.slice(0, home.length) : [...from.slice(0, -1), nameAt(home, -1)];
    const to = [...parent, ...from.slice(-1)];
    return getIn(body, to) === undefined ? [{ from, to, home }] : [];
  });
  const title = `Move ${itOrThem(moves)} into ${nameFields(uniquePaths(moves.map(({ home }) => home)))}`;
  const why = 'It fits there, so it has most likely lost its indentation.';
  return { code: 'move-field', title, why, edits: moveEdits(body, moves) };
};

export const fixKind: Suggester = ({ causes = [] }, situation) => {
  const similar = causes.some(({ needs }) => needs) ? undefined : similarKind(situation);
  if (!similar) return undefined;
  const edits = Object.entries(similar).map(([key, value]) => ({ location: [key], value }));
  return {
    code: 'rename-kind',
    why: 'That is the nearest kind that the server has.',
    title: `Make it ${code(`${similar.apiVersion} ${similar.kind}`)}`,
    edits,
  };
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
  return {
    code: 'quote',
    why: 'The value stays as you typed it.',
    title: edits.every(({ value }) => typeof value === 'string')
      ? `Put ${itOrThem(edits)} in quotes`
      : 'Correct the quotes',
    edits,
  };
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
  const { resource, writer, step } = situation;
  const paths = SERVER_METADATA.map((name) => fieldPath('metadata', name));
  if (resource?.versions.get(writer.apiVersion)?.hasStatus && !step.subresource) paths.push(fieldPath('status'));
  return {
    code: 'clean',
    why: 'Those fields belong to the server, and say nothing that you want.',
    title: 'Remove what the server wrote',
    edits: removals(bodyOf(situation), paths),
  };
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
  return { code: 'fix-patch', why: 'The patch then does what it was meant to.', title, edits };
};

export const patchByKey: Suggester = (_finding, { trace: { body }, live }) => {
  if (!isList(body)) return undefined;
  const patch = body.flatMap((operation): Value[] => {
    const [op, pointer = ''] = [stringIn(operation, 'op'), stringIn(operation, 'path')];
    const value = mapIn(operation, 'value');
    const isWholeMap =
      op !== 'test' &&
      value &&
      Object.values(value).every((item) => typeof item === 'string') &&
      mapIn(live.value, ...fromPointer(pointer, live.value));
    return isWholeMap ? diffStringMap(pointer, {}, value as Record<string, string>, true) : [operation];
  });
  return {
    code: 'patch-by-key',
    why: 'Your keys are set, and those of others stay.',
    title: 'Patch key by key',
    edits: [{ location: [], value: patch }],
  };
};

export const sendAsApply: Suggester = (_finding, { manifest, live, step }) => {
  if (!isMap(manifest.value) || !OPS[step.op].kubectl) return undefined;
  const { apiVersion, kind, metadata } = withIdentity(live.value, {});
  const edits = [
    { location: ['apiVersion'], value: apiVersion },
    { location: ['kind'], value: kind },
    { location: ['metadata', 'name'], value: getIn(metadata, ['name']) },
  ];
  return {
    code: 'send-as-apply',
    why: 'An apply leaves the fields of others alone.',
    title: 'Send it as a server-side apply',
    edits,
    change: { op: 'apply' },
  };
};
