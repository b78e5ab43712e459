import { type CrdSchema, schemaOfKey } from '../../schema/crd-schema.ts';
import { goQuote } from '../../value/go-format.ts';
import { getIn, type Location, listIn, stringIn } from '../../value/nested.ts';
import { holdsPlaceholder } from '../../value/placeholder.ts';
import { isList, isMap, type Value } from '../../value/value.ts';
import { type Cause, formatBadValue } from '../refusal.ts';
import type { Unknown } from '../resource.ts';
import { alternativesOf, MASKED_VALUE } from './check-schema.ts';
import type { Paired } from './paired.ts';
import { evaluate } from './rules/cel.ts';

const RULES = 'x-kubernetes-validations';
const withRules = new WeakMap<CrdSchema, boolean>();

/** Whether a schema, or any below it, has a CEL rule. */
export function hasRules(schema: CrdSchema | true | undefined): boolean {
  if (typeof schema !== 'object') return false;
  const has =
    withRules.get(schema) ??
    (Boolean(listIn(schema.source, RULES)?.length) ||
      [...schema.properties.values(), schema.additional, schema.items, ...alternativesOf(schema, 'allOf')].some(
        hasRules,
      ));
  withRules.set(schema, has);
  return has;
}

/** Evaluates a CRD's CEL rules, as apiextensions-apiserver's pkg/apiserver/schema/cel/validation.go does. */
export function checkRules(root: Paired, minor: number, unknowns: Unknown[]): Cause[] {
  const causes: Cause[] = [];

  function visit(schema: CrdSchema | undefined, place: Paired, path: string): void {
    if (!schema || place.value === null || !hasRules(schema)) return;
    for (const rule of listIn(schema.source, RULES) ?? []) {
      const outcome = checkRule(rule, place, path, minor);
      if (typeof outcome === 'string')
        unknowns.push({ location: place.location, reason: 'unchecked-rule', detail: outcome });
      else if (outcome) causes.push(outcome);
    }
    for (const part of alternativesOf(schema, 'allOf')) visit(part, place, path);
    const { value } = place;
    for (const key of isList(value) ? value.keys() : isMap(value) ? Object.keys(value) : []) {
      const below = typeof key === 'number' ? schema.items : schemaOfKey(schema, key);
      const isField = typeof key === 'string' && schema.properties.has(key);
      if (hasRules(below))
        visit(below, place.under(key) as Paired, path + (isField ? `${path && '.'}${key}` : `[${key}]`));
    }
  }

  visit(root.schema, root, '');
  return causes;
}

/** Nothing if the rule holds, its cause if it does not, and why not if that cannot be told. */
function checkRule(rule: Value, place: Paired, path: string, minor: number): Cause | string | undefined {
  const [expression = '', message, wording, fieldPath = ''] = ['rule', 'message', 'messageExpression', 'fieldPath'].map(
    (key) => stringIn(rule, key)?.trim(),
  );
  const isTransition = /\boldSelf\b/.test(withoutLiterals(expression));
  const optionalOld = minor >= 30 && getIn(rule, ['optionalOldSelf']) === true;
  if (!expression || (isTransition && (place.old ?? null) === null && !optionalOld)) return undefined;
  const named = `The rule ${goQuote(message || expression)} was not checked.`;
  if (readsMaskedValue(expression, place)) return `${named} ${MASKED_VALUE}`;
  const evaluated = evaluate(expression, place, { isTransition, optionalOld, minor });
  if ('unknown' in evaluated) return `${named} ${evaluated.unknown}`;
  if ('value' in evaluated && (evaluated.value === true || (!isTransition && isExcused(place)))) return undefined;

  const type = goQuote(place.schema?.type ?? '');
  const cause = {
    code: 'rule',
    within: 'result',
    location: place.location,
    related: fieldsRead(expression, place),
  } as const;
  if ('error' in evaluated) {
    const problem = `${evaluated.error} evaluating rule: ${message || expression}`;
    return { ...cause, message: `${path || '<nil>'}: Invalid value: ${type}: ${problem}` };
  }
  const worded = wording && evaluate(wording, place, { isTransition, minor });
  const text = worded && 'value' in worded && typeof worded.value === 'string' ? worded.value.trim() : '';
  const detail = text && !text.includes('\n') ? text : message || `failed rule: ${expression}`;
  // From 1.35 on, the message shows a scalar itself in place of its type.
  const shown = minor < 35 ? `: ${type}` : typeof place.value === 'object' ? '' : `: ${formatBadValue(place.value)}`;
  const problem = {
    FieldValueForbidden: `Forbidden: ${detail}`,
    FieldValueRequired: `Required value: ${detail}`,
    FieldValueDuplicate: `Duplicate value${shown}`,
  }[stringIn(rule, 'reason') ?? ''];
  const [below, printed] = readFieldPath(fieldPath, place.schema);
  return {
    ...cause,
    location: [...place.location, ...below],
    message: `${[path, printed].filter(Boolean).join('.') || '<nil>'}: ${problem ?? `Invalid value${shown}: ${detail}`}`,
  };
}

/** A value that has no old self of its own is excused if the nearest value around it that has one is. */
function isExcused(place: Paired): boolean {
  return place.old === undefined && place.parent ? isExcused(place.parent) : place.isExcused;
}

function withoutLiterals(expression: string): string {
  return expression.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g, '""');
}

/** Masking keeps which values are equal, and nothing else about them. */
function readsMaskedValue(expression: string, { value, schema }: Paired): boolean {
  const onlyCompares = !/["'<>]|\bsize\(|\.(?!all|exists|filter|map)\w+\(|\b(?!has\b)(?<!\.)\w+\(/.test(expression);
  if (onlyCompares) return false;
  const names = new Set(expression.match(/\w+/g));
  function reaches(held: Value, declared: CrdSchema | undefined): boolean {
    if (isList(held)) return held.some((item) => reaches(item, declared?.items));
    if (!isMap(held)) return holdsPlaceholder(held);
    return Object.entries(held).some(
      ([key, child]) =>
        (names.has(key) || !declared?.properties.has(key)) && reaches(child, declared && schemaOfKey(declared, key)),
    );
  }
  return reaches(value, schema);
}

/** The fields that a rule names, as far as they are set. They are the sides of the clash. */
function fieldsRead(expression: string, { value, location }: Paired): Location[] {
  const chains = new Set(withoutLiterals(expression).match(/(?<=\bself)(?:\.\??\w+\b(?!\())+/g));
  return [...chains]
    .map((chain) => chain.split(/\.\??/).slice(1))
    .filter((keys) => getIn(value, keys) !== undefined)
    .map((keys) => [...location, ...keys]);
}

/** `.a['b.c']`, as keys and as the server prints it. */
function readFieldPath(fieldPath: string, schema: CrdSchema | undefined): [Location, string] {
  const keys = [...fieldPath.matchAll(/\.([^.[]+)|\['((?:[^'\\]|\\.)*)'\]/g)].map(
    ([, name, quoted = '']) => name ?? quoted.replace(/\\(.)/g, '$1'),
  );
  let [printed, parent] = ['', schema];
  for (const key of keys) {
    printed += parent?.properties.has(key) ? `${printed && '.'}${key}` : `[${key}]`;
    parent = parent && schemaOfKey(parent, key);
  }
  return [keys, printed];
}
