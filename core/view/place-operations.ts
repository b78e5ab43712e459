import { applyJsonPatch } from '../patch/apply-json-patch.ts';
import { PatchError } from '../patch/patched-object.ts';
import { getIn, type Location, stringIn } from '../value/nested.ts';
import { isList, type Value, type ValueList, type ValueMap } from '../value/value.ts';
import { type Alignment, childrenOf, lineage, type News, rootOf, type Slot } from './align.ts';
import type { TextMasker } from './layout.ts';

// A JSON Patch in Applied. The patched object is aligned like any body, and then cut down to what the operations name.

export interface FollowedPatch {
  /** Before the server adds anything. */
  patched: ValueMap;
  operations: readonly Operation[];
  shifts: readonly Shift[];
}

interface Operation {
  words: string;
  /** What its path names once `shiftsBefore` shifts have happened. */
  at: Location;
  shiftsBefore: number;
}

/** An item enters or leaves a list, and so renumbers those after it. */
interface Shift {
  at: Location;
  by: number;
}

/** Following an operation takes a walk over the whole object. */
const MOST_OPERATIONS = 200;

/** Runs a patch one operation at a time. Undefined if it is too long, or is about something that Live does not show. */
export function followPatch(live: ValueMap, patch: ValueList, masker: TextMasker): FollowedPatch | undefined {
  if (patch.length > MOST_OPERATIONS) return undefined;
  const operations: Operation[] = [];
  const shifts: Shift[] = [];
  let patched = live;
  for (const operation of patch) {
    const [op, path = '', from = ''] = ['op', 'path', 'from'].map((key) => stringIn(operation, key));
    const before = patched;
    try {
      patched = applyJsonPatch(before, [operation]);
    } catch (error) {
      if (error instanceof PatchError) return undefined;
      throw error;
    }
    const hasSource = op === 'move' || op === 'copy';
    const at = locationOf(path, op === 'remove' ? before : patched);
    if (op === 'move') shifts.push({ at: locationOf(from, before), by: -1 });
    if (op === 'add' || hasSource) shifts.push({ at, by: 1 });
    const words = `${op} ${hasSource ? `\`${masker.text(from)}\` to ` : ''}\`${masker.text(path) || '""'}\``;
    operations.push({ words, at, shiftsBefore: shifts.length });
    if (op === 'remove') shifts.push({ at, by: -1 });
  }
  return { patched, operations, shifts };
}

/** Of a pointer that is known to be right. `-` names the item that has just been appended. */
function locationOf(pointer: string, object: ValueMap): Location {
  const location: (string | number)[] = [];
  for (const token of pointer.split('/').slice(1)) {
    const parent = getIn(object, location);
    const position = token === '-' ? -1 : Number(token);
    if (isList(parent)) location.push(position < 0 ? parent.length + position : position);
    else location.push(token.replaceAll('~1', '/').replaceAll('~0', '~'));
  }
  return location;
}

/** Writes each operation on its row, and empties all rows of Applied that neither hold its value nor lead to it. */
export function placeOperations({ operations, shifts }: FollowedPatch, { lines, news }: Alignment): News[] {
  const kept = new Set<Slot>();
  const added = operations.map(({ words, at, shiftsBefore }, index): News => {
    const later = shifts.slice(shiftsBefore);
    const undone = shifts.slice(0, shiftsBefore).map((shift) => ({ ...shift, by: -shift.by }));
    undone.reverse();
    const find = (location: Location): Slot | undefined =>
      slotAt(lines, 'applied', renumber(location, later)) ?? slotAt(lines, 'live', renumber(location, undone));
    let found = find(at);
    for (const slot of found ? lines.slice(found.line, found.end) : []) kept.add(slot);
    // What one operation adds and another removes has no row, so both stand at the field that held it.
    for (let depth = at.length - 1; !found; depth--) found = find(at.slice(0, depth));
    const slot = found.parent ? found : (lines[0] as Slot);
    for (const above of lineage(slot)) kept.add(above);
    slot.operations = [...(slot.operations ?? []), { index, words }];
    return { slot, kind: 'change' };
  });
  for (const slot of lines) if (!kept.has(slot)) slot.applied = undefined;
  return [...news, ...added].sort((left, right) => left.slot.line - right.slot.line || right.slot.end - left.slot.end);
}

/** Where a location stands after some shifts. Undefined if one of them takes its item away. */
function renumber(start: Location, shifts: readonly Shift[]): Location | undefined {
  let location = start;
  for (const { at, by } of shifts) {
    const depth = at.length - 1;
    const [position, own] = [at[depth], location[depth]];
    const inSameList = at.every((key, level) => level === depth || key === location[level]);
    if (!inSameList || typeof position !== 'number' || typeof own !== 'number' || own < position) continue;
    if (own === position && by < 0) return undefined;
    location = location.with(depth, own + by);
  }
  return location;
}

/** A path cannot tell the copies of a duplicate apart, so this goes by a pane's own keys and indexes. */
function slotAt(lines: readonly Slot[], pane: 'live' | 'applied', location: Location | undefined): Slot | undefined {
  let slot = location && rootOf(lines);
  for (const key of location ?? []) {
    const value: Value | undefined = getIn(slot?.[pane], [key]);
    if (!slot || value === undefined) return undefined;
    const [list, children] = [slot[pane], childrenOf(lines, slot)];
    if (!isList(list)) slot = children.find(({ role, name }) => role === 'key' && name === key);
    else {
      const equalsBefore = list.slice(0, Number(key)).filter((item) => item === value).length;
      slot = children.filter((child) => child[pane] === value)[equalsBefore];
    }
  }
  return slot;
}
