import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { type FieldFacts, innermostType } from '../../../core/cluster/builtin/catalog.ts';
import type { Value, ValueMap } from '../../../core/value/value.ts';
import type { Shapes } from '../schemas/read-openapi.ts';
import type { Dice } from './dice.ts';

/** What random values are made from. */
export interface Maker {
  dice: Dice;
  shapes: Shapes;
  vocabulary: Vocabulary;
}

/** A field of a struct, or, with a shorter type, an item within it. */
export interface Slot {
  struct: string;
  field: string;
  type: string;
}

export type Vocabulary = Map<string, readonly Value[]>;

export function readVocabulary(server: string): Vocabulary {
  const text = readFileSync(new URL('vocabulary.yaml', import.meta.url), 'utf8');
  return new Map(Object.entries(load(text.replaceAll('SERVER', server)) as Record<string, Value[]>));
}

export function fieldsOf({ shapes }: Maker, struct: string): Record<string, FieldFacts> {
  return shapes.structs[struct]?.fields ?? {};
}

export function slotOf(maker: Maker, struct: string, field: string): Slot {
  return { struct, field, type: fieldsOf(maker, struct)[field]?.type ?? 'JSON' };
}

export function itemOf(slot: Slot): Slot {
  return { ...slot, type: slot.type.slice(2) };
}

export function randomKey({ dice, vocabulary }: Maker, { struct, field }: Slot): string {
  if (/^(labels|annotations)$/.test(field) && dice.chance(0.03)) return dice.pick(['a b', 'a/b/c', '-a', '/a']);
  const keys =
    vocabulary.get(`keys of ${struct}.${field}`) ?? vocabulary.get(`keys of ${field}`) ?? vocabulary.get('keys');
  return `${dice.pick(keys ?? [])}`;
}

/** A small value, with the fields that the schema requires. */
export function randomValue(maker: Maker, slot: Slot, depth = 0): Value {
  const { dice, shapes } = maker;
  if (slot.type.startsWith('[]'))
    return dice.several(1, dice.pick([1, 2]), () => randomValue(maker, itemOf(slot), depth));
  if (slot.type.startsWith('{}'))
    return Object.fromEntries(
      dice.several(1, 2, () => [randomKey(maker, slot), randomValue(maker, itemOf(slot), depth)]),
    );
  return shapes.structs[slot.type] ? randomStruct(maker, slot.type, depth) : randomLeaf(maker, slot);
}

function randomStruct(maker: Maker, struct: string, depth: number): ValueMap {
  const { dice, shapes, vocabulary } = maker;
  const start = dice.pick(vocabulary.get(struct) ?? [{}]) as ValueMap;
  const optional = struct === 'ObjectMeta' ? ['labels'] : Object.keys(fieldsOf(maker, struct));
  const needed = shapes.required.get(struct) ?? [];
  const extra =
    optional.length > 0 && depth < 3 && dice.chance(needed.length > 0 || vocabulary.has(struct) ? 0.3 : 0.9)
      ? [dice.pick(optional)]
      : [];
  // The schema calls these optional, though nothing that has them is valid without them.
  const usual = optional.filter(
    (field) => ['name', 'image'].includes(field) && slotOf(maker, struct, field).type === 'string',
  );
  const made = [...needed, ...(vocabulary.has(struct) ? [] : usual), ...extra].map((field) => [
    field,
    randomValue(maker, slotOf(maker, struct, field), depth + 1),
  ]);
  return { ...Object.fromEntries(made), ...start };
}

function randomLeaf({ dice, shapes, vocabulary }: Maker, { struct, field, type }: Slot): Value {
  const invalid = vocabulary.get(`invalid ${type}`);
  if (invalid && dice.chance(0.02)) return dice.pick(invalid);
  const plain = vocabulary.get(type) ?? [];
  const byName = vocabulary.get(field)?.filter((word) => type === 'IntOrString' || typeof word === typeof plain[0]);
  const words = vocabulary.get(`${struct}.${field}`) ?? shapes.enums.get(`${struct}.${field}`);
  return dice.pick(words ?? (byName?.length ? byName : plain));
}

const sizes = new WeakMap<Shapes, Map<string, number>>();

/** How many fields lie at and below a type. */
export function sizeOf(shapes: Shapes, type: string): number {
  const known = sizes.get(shapes) ?? new Map<string, number>();
  sizes.set(shapes, known);
  const struct = innermostType(type);
  if (!known.has(struct)) {
    known.set(struct, 1);
    const fields = Object.values(shapes.structs[struct]?.fields ?? {});
    known.set(
      struct,
      fields.reduce((sum, field) => sum + sizeOf(shapes, field.type), 1),
    );
  }
  return known.get(struct) ?? 1;
}
