import { groupsOf } from '../../value/group-by.ts';
import { getIn, type Location } from '../../value/nested.ts';
import { isList, isMap, mapValues, type Value, type ValueMap } from '../../value/value.ts';
import { GATES, type GateName, isOnIn } from '../gates.ts';
import type { PendingWrite } from '../resource.ts';
import { type Catalog, innermostType, perCatalog } from './catalog.ts';

/** A field that an object has, and whose feature gate is off. */
export interface GatedField {
  gate: GateName;
  location: Location;
}

/** The minor versions from which a write to these kinds' status drops gated fields. */
const STATUS_DROPS_FROM = { Pod: 33, Node: 33 };
/** And those from which a gated field in their status counts as a use of its gate. */
const STATUS_COUNTS_FROM = { Pod: 33, Node: 31 };

/** Drops what is behind the gates that are off, unless the live object already uses that gate. */
export function dropGatedFields(
  struct: string,
  { cluster: { catalog, minor }, object, old, subresource }: PendingWrite,
): { object: ValueMap; dropped: GatedField[] } {
  const isSpared = ({ gate, location }: GatedField, before: Record<string, number>): boolean =>
    minor < (before[struct] ?? 0) && location[0] === 'status' && gate !== 'DynamicKubeletConfig';
  const found = findGatedFields(catalog, struct, object).filter(
    (it) => !subresource || !isSpared(it, STATUS_DROPS_FROM),
  );
  const uses = found.length > 0 && old ? findGatedFields(catalog, struct, old) : [];
  const inUse = new Set(uses.filter((use) => !isSpared(use, STATUS_COUNTS_FROM)).map(({ gate }) => gate));
  const dropped = found.filter(({ gate }) => !inUse.has(gate) && !(old && GATES[gate].onlyOnCreate));
  return { object: dropped.length > 0 ? (without(object, dropped, 0) as ValueMap) : object, dropped };
}

function without(value: Value, fields: readonly GatedField[], depth: number): Value | undefined {
  const here = fields.find(({ location }) => location.length === depth);
  if (here) return GATES[here.gate].leaves;
  const below = new Map(
    groupsOf(fields, ({ location }) => `${location[depth]}`).map((group) => [group[0].location[depth], group]),
  );
  const edit = (child: Value, key: string | number): Value | undefined => {
    const group = below.get(key);
    return group ? without(child, group, depth + 1) : child;
  };
  if (!isList(value)) return mapValues(value as ValueMap, edit);
  const kept = value.map(edit).filter((item) => item !== undefined);
  return kept.length > 0 ? kept : undefined;
}

export function findGatedFields(catalog: Catalog, root: string, object: ValueMap): GatedField[] {
  const found: GatedField[] = [];
  const path: (string | number)[] = [];

  function collect({ finders }: Search, struct: ValueMap): void {
    for (const { gate, find } of finders)
      for (const steps of find(struct, catalog.minor))
        if (getIn(struct, steps) !== undefined) found.push({ gate, location: [...path, ...steps] });
  }

  /** `value` is a struct, or holds structs within `nesting` lists and maps. */
  function visit(search: Search, value: Value | undefined, nesting: number): void {
    if (nesting > 0) {
      const keys = isList(value) ? value.keys() : isMap(value) ? Object.keys(value) : [];
      for (const key of keys) visitAt(key, search, (value as ValueMap)[key], nesting - 1);
    } else if (isMap(value)) {
      collect(search, value);
      for (const key in value) {
        const field = search.structFields.get(key);
        if (field) visitAt(key, searchOf(catalog, field.struct), value[key], field.nesting);
      }
    }
  }

  function visitAt(key: string | number, search: Search, value: Value | undefined, nesting: number): void {
    path.push(key);
    visit(search, value, nesting);
    path.pop();
  }

  collect(searchOf(catalog, `/${root}`), object);
  visit(searchOf(catalog, root), object, 0);
  return found;
}

/** How to look through one struct. */
interface Search {
  finders: { gate: GateName; find(struct: ValueMap, minor: number): Location[] }[];
  structFields: Map<string, { struct: string; nesting: number }>;
}

const searchOf = perCatalog((catalog, name): Search => {
  const finders = (Object.keys(GATES) as GateName[]).flatMap((gate) => {
    const { drops, since = 0 } = GATES[gate];
    const fields = drops?.[name];
    if (!fields || catalog.minor < since || isOnIn(catalog.minor, gate)) return [];
    if (typeof fields !== 'string') return [{ gate, find: fields }];
    const locations = fields.split(' ').map((path) => path.split('.'));
    return [{ gate, find: () => locations }];
  });
  const structFields: Search['structFields'] = new Map();
  for (const [key, { type }] of Object.entries(catalog.fieldsOf(name))) {
    const struct = innermostType(type);
    if (catalog.structs[struct]) structFields.set(key, { struct, nesting: (type.length - struct.length) / 2 });
  }
  return { finders, structFields };
});
