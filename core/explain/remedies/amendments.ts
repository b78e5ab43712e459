import { applyPatch, structuredPatch } from 'diff';
import type { Edit } from '../../text/edit-value.ts';
import { printYaml } from '../../text/print-yaml.ts';
import { valueIfReadable } from '../../text/read-value.ts';
import { toGoJson } from '../../value/json.ts';
import type { Location } from '../../value/nested.ts';
import { getKey, isList, isMap, type Value, type ValueList } from '../../value/value.ts';
import { isBlank, labelOf } from '../facts/changes.ts';
import type { Dispute } from '../facts/disputes.ts';

/** What another writer has added to a value that is owned as a whole. */
export interface Amendments {
  /** They put it into your value. Locations start at that value. */
  edits: Edit[];
  /** The live value has an item that may be theirs, or may be an older form of one of yours. */
  unsure: boolean;
}

/** A text that holds a YAML list, such as the `mapRoles` of EKS, as that list. */
export function asStructure(value: Value | undefined): Value | undefined {
  const parsed = typeof value === 'string' && /^(- |\[\]\s*$)/.test(value) ? valueIfReadable(value) : undefined;
  return isList(parsed) ? parsed : value;
}

export function amendmentsIn({ live: copies, yours, earlier, lines }: Dispute): Amendments {
  const found: Amendments = { edits: [], unsure: false };
  const [live] = copies;
  if (copies.length !== 1) return found;
  if (lines && typeof earlier === 'string' && asStructure(yours) === yours)
    return insertedLines(String(live), String(yours), earlier);
  collect(asStructure(live), asStructure(yours), asStructure(earlier), [], found);
  if (typeof yours !== 'string' || found.edits.length === 0) return found;
  const items = found.edits.map(({ value = null }) => value);
  const unsure = found.unsure || found.edits.some(({ location }) => location.length > 1);
  const text = isBlank(asStructure(yours)) ? '' : yours.replace(/\n?$/, '\n');
  return { edits: [{ location: [], value: text + printYaml(items, { keepOrder: true }) }], unsure };
}

/** Past this many changed lines, the live text is another text, and no amendment of yours. */
const MOST_CHANGED_LINES = 200;

/** Your text with the lines that were inserted into your `earlier` one, if the lines around them are still there. */
function insertedLines(live: string, yours: string, earlier: string): Amendments {
  const options = { context: 1, maxEditLength: MOST_CHANGED_LINES };
  const patch = structuredPatch('', '', `${earlier}\n`, `${live}\n`, '', '', options);
  const insertions = patch?.hunks.filter(({ oldLines, newLines }) => newLines > oldLines) ?? [];
  if (!patch || insertions.length === 0) return { edits: [], unsure: false };
  const joined = applyPatch(`${yours}\n`, { ...patch, hunks: insertions });
  return { edits: joined ? [{ location: [], value: joined.slice(0, -1) }] : [], unsure: !joined };
}

/** What your `earlier` manifest had is not theirs: you took it out. */
function collect(
  live: Value | undefined,
  yours: Value | undefined,
  earlier: Value | undefined,
  at: Location,
  found: Amendments,
): void {
  if (isMap(live) && isMap(yours)) {
    for (const [key, value] of Object.entries(live)) {
      const [own, old] = [getKey(yours, key), isMap(earlier) ? getKey(earlier, key) : undefined];
      if (own !== undefined) collect(value, own, old, [...at, key], found);
      else if (old === undefined && !isBlank(value)) found.edits.push({ location: [...at, key], value });
    }
  }
  if (!isList(live) || !(isList(yours) || yours === null)) return;
  const [own, old] = [yours ?? [], isList(earlier) ? earlier : []];
  const [theirs, positions, oldPositions] = [live, own, old].map(identify) as [Identities, Identities, Identities];
  // An item of theirs may be a changed form of one that you had, if that one is no longer live.
  const had = isList(earlier) ? oldPositions : positions;
  const lacksNameless = [...had].some(([id, { isNamed }]) => !isNamed && !theirs.has(id));
  let end = own.length;
  for (const [id, { position, isNamed }] of theirs) {
    const [match, oldMatch] = [positions.get(id), oldPositions.get(id)];
    if (match)
      collect(live[position], own[match.position], old[oldMatch?.position ?? -1], [...at, match.position], found);
    else if (oldMatch) continue;
    else if (!isNamed && lacksNameless) found.unsure = true;
    else found.edits.push({ location: [...at, end++], value: live[position] });
  }
}

type Identities = Map<string, { position: number; isNamed: boolean }>;

/** A flag is known by its name, so that `--image=a:1` and `--image=a:2` are one item with two values. */
function identify(list: ValueList): Identities {
  const identities: Identities = new Map();
  const repeats = new Map<string, number>();
  for (const [position, item] of list.entries()) {
    const name = nameOf(item, list[position - 1]);
    const id = name ?? toGoJson(item);
    repeats.set(id, (repeats.get(id) ?? 0) + 1);
    identities.set(`${repeats.get(id)} ${id}`, { position, isNamed: name !== undefined });
  }
  return identities;
}

function nameOf(item: Value, previous: Value | undefined): string | undefined {
  if (isMap(item)) {
    const named = Object.entries(item).find(([key, value]) => /name$/i.test(key) && typeof value === 'string');
    return labelOf(item) ?? named?.join();
  }
  if (typeof item !== 'string') return undefined;
  const isFlagValue = typeof previous === 'string' && /^-[^=]+$/.test(previous) && !item.startsWith('-');
  return isFlagValue ? `${previous} VALUE` : /^(?:-[^=\s]+|[\w.-]+(?==))/.exec(item)?.[0];
}
