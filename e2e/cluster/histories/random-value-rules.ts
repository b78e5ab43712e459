import { mapIn, stringIn } from '../../../core/value/nested.ts';
import type { Value, ValueMap } from '../../../core/value/value.ts';
import type { Dice } from './dice.ts';

/** By type. The values of vocabulary.yaml fall on both sides of each. */
const BOUNDS: Record<string, ValueMap[]> = {
  string: [
    { enum: ['a', 'b', 'z'] },
    { pattern: '^[ab]+$' },
    { minLength: 1 },
    { maxLength: 0 },
    { maxLength: 1, pattern: '[^c]' },
    { format: 'hostname' },
    { format: 'date-time' },
    { not: { enum: ['b'] } },
  ],
  integer: [
    { minimum: 1 },
    { maximum: 2 },
    { minimum: 0, exclusiveMinimum: true },
    { multipleOf: 2 },
    { enum: [1, 2] },
  ],
  number: [{ maximum: 1.25 }, { minimum: 1, exclusiveMinimum: true }, { multipleOf: 2 }],
  array: [{ maxItems: 1 }, { maxItems: 2 }, { minItems: 1 }, { minItems: 2 }],
  object: [{ minProperties: 1 }, { maxProperties: 1 }, { maxProperties: 2 }],
};

const EXPRESSIONS: Record<string, string[]> = {
  string: ["self != 'b'", "self.matches('^[a-b]*$')", 'size(self) > 0', "self in ['a', 'c']"],
  integer: ['self > 0', '6 / self > 2', 'self % 2 == 1'],
  number: ['self < 1.25'],
  boolean: ['self'],
  array: ['size(self) < 2', 'self[0] == self[size(self) - 1]'],
};

/** A list or a map of values that have no type has none in CEL, and no rule can name it. */
function isTyped(schema: Value | undefined): boolean {
  const element = mapIn(schema, 'items') ?? mapIn(schema, 'additionalProperties');
  return stringIn(schema, 'type') !== undefined && (!element || isTyped(element));
}

function expressionsFor(schema: ValueMap): string[] {
  if (!isTyped(schema)) return [];
  const properties = mapIn(schema, 'properties') ?? {};
  const [first, second] = Object.keys(properties).filter((name) => isTyped(properties[name]));
  if (schema.additionalProperties) return ["!('a' in self)", 'size(self) < 2'];
  if (!first) return EXPRESSIONS[`${schema.type}`] ?? [];
  const scalar = EXPRESSIONS[`${stringIn(properties, first, 'type')}`]?.[0]?.replace('self', `self.${first}`);
  return [
    `has(self.${first})`,
    ...(scalar ? [scalar, `!has(self.${first}) || ${scalar}`] : []),
    ...(second
      ? [`!(has(self.${first}) && has(self.${second}))`, `has(self.${first}) == self.?${second}.hasValue()`]
      : []),
  ];
}

function junctorsFor(schema: ValueMap): ValueMap[] {
  const [first, second] = Object.keys(mapIn(schema, 'properties') ?? {});
  if (!first || !second) return [];
  const either = [{ required: [first] }, { required: [second] }];
  return [{ oneOf: either }, { anyOf: either }, { allOf: either }, { not: { required: [first, second] } }];
}

function randomRule(dice: Dice, schema: ValueMap, inList: boolean): ValueMap | undefined {
  const expressions = expressionsFor(schema);
  if (expressions.length === 0) return undefined;
  // An item of a list without keys has no old self, and the server refuses a rule that asks for it.
  const rule = !inList && dice.chance(0.35) ? 'self == oldSelf' : dice.pick(expressions);
  const [field] = Object.keys(mapIn(schema, 'properties') ?? {});
  return {
    rule,
    ...dice.pick<ValueMap>([{}, { message: 'no good' }, { messageExpression: "'no ' + 'good'" }]),
    ...(dice.chance(0.3) && {
      reason: dice.pick(['FieldValueForbidden', 'FieldValueRequired', 'FieldValueDuplicate']),
    }),
    ...(field && dice.chance(0.3) && { fieldPath: `.${field}` }),
  };
}

/** Now and then, the schema with a bound, a choice between fields or a CEL rule. A default would have to fit them. */
export function withValueRules(dice: Dice, schema: ValueMap, inList: boolean, likelihood = 0.22): ValueMap {
  if (schema.default !== undefined || schema['x-kubernetes-embedded-resource'] || !dice.chance(likelihood))
    return schema;
  const rule = dice.chance(0.55) && randomRule(dice, schema, inList);
  if (rule) return { ...schema, 'x-kubernetes-validations': [rule] };
  return { ...schema, ...dice.pick([...(BOUNDS[`${schema.type}`] ?? [{}]), ...junctorsFor(schema)]) };
}
