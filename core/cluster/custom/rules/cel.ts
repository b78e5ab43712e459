import { type ASTNode, Environment, EvaluationError, Optional, serialize } from '@marcbachmann/cel-js';
import { type CrdSchema, readCrdSchema, schemaOfKey } from '../../../schema/crd-schema.ts';
import { fromBase64 } from '../../../value/bytes.ts';
import { equal } from '../../../value/compare.ts';
import { goTypeName } from '../../../value/go-format.ts';
import { toGoJson } from '../../../value/json.ts';
import { getIn } from '../../../value/nested.ts';
import { getKey, isList, isMap, type Value, type ValueMap } from '../../../value/value.ts';
import type { Paired } from '../paired.ts';
import { LIBRARY, RuleError } from './cel-library.ts';

/** An `error` is one that the server meets too. `unknown` says why this evaluator cannot tell. */
export type Evaluated = { value: unknown } | { error: string } | { unknown: string };

type Program = (variables: Record<string, unknown>) => unknown;

const programs = new Map<string, Program>();
let environment: Environment | undefined;

export function evaluate(
  expression: string,
  { schema, value, old }: Paired,
  { isTransition, optionalOld, minor }: { isTransition: boolean; optionalOld?: boolean; minor: number },
): Evaluated {
  try {
    for (const held of isTransition ? [value, old] : [value]) refuseOtherType(held, schema?.type);
    const oldSelf = isTransition && old !== undefined && old !== null ? toCel(old, schema, minor) : undefined;
    const optional = oldSelf === undefined ? Optional.none() : Optional.of(oldSelf);
    const self = toCel(value, schema, minor);
    return { value: compile(expression)({ self, oldSelf: optionalOld ? optional : oldSelf }) };
  } catch (error) {
    const known = error instanceof RuleError ? error.message : error instanceof EvaluationError && inGoWords(error);
    return known
      ? { error: known }
      : { unknown: `It cannot be evaluated here: ${(error as Error).message.split('\n')[0]}` };
  }
}

/** A value of the wrong type gets this far if it was stored before the schema changed. */
function refuseOtherType(value: Value | undefined, type: string | undefined): void {
  if (value === undefined || value === null) return;
  const got = `got ${goTypeName(value)}`;
  const expected = {
    object: !isMap(value) && 'a map for the provided schema with type=object',
    array: !isList(value) && 'an array for the provided schema with type=array',
    string: typeof value !== 'string' && `string, ${got}`,
    number: !/^got (int|float)64$/.test(got) && `float, ${got}`,
    integer: got !== 'got int64' && `int, ${got}`,
    boolean: typeof value !== 'boolean' && `bool, ${got}`,
  }[`${type}`];
  if (expected) throw new RuleError(`invalid data, expected ${expected}`);
}

function inGoWords({ code, summary }: EvaluationError): string | undefined {
  return {
    no_such_key: summary.replace('No', 'no'),
    index_out_of_bounds: `index out of bounds: ${/index (-?\d+)/.exec(summary)?.[1]}`,
    division_by_zero: 'division by zero',
    modulo_by_zero: 'modulus by zero',
    numeric_overflow: 'integer overflow',
    optional_value_missing: 'optional.none() dereference',
    int_conversion_error: "type conversion error from 'string' to 'int'",
    double_conversion_error: "type conversion error from 'string' to 'double'",
    invalid_duration: "type conversion error from 'string' to 'google.protobuf.Duration'",
    invalid_timestamp: "type conversion error from 'string' to 'google.protobuf.Timestamp'",
  }[code];
}

function compile(expression: string): Program {
  environment ??= makeEnvironment();
  const program = programs.get(expression) ?? environment.parse(print(environment.parse(expression).ast));
  programs.set(expression, program);
  return program;
}

function makeEnvironment(): Environment {
  const made = new Environment({
    unlistedVariablesAreDyn: true,
    homogeneousAggregateLiterals: false,
    enableOptionalTypes: true,
  });
  const call = (name: string, operands: unknown[]): unknown => LIBRARY[name]?.(...(operands as never[]));
  return made.registerFunction('kubernetes(string, list): dyn', call).registerFunction('equals(list): bool', areEqual);
}

/**
 * Prints a rule again in the CEL that the evaluator has. Kubernetes' functions become calls of its library, also where
 * the evaluator has its own, since its `matches` does not take linear time. Newer macros are spelled with the old ones.
 */
function print(node: ASTNode): string {
  switch (node.op) {
    case 'value':
    case 'id':
      return serialize(node);
    case '.':
    case '.?':
      return `${print(node.args[0])}${node.op}${node.args[1]}`;
    case '[]':
    case '[?]':
      return `${print(node.args[0])}${node.op.slice(0, -1)}${print(node.args[1])}]`;
    case 'list':
      return `[${node.args.map(print)}]`;
    case 'map':
      return `{${node.args.map(([key, value]) => `${print(key)}: ${print(value)}`)}}`;
    case '!_':
    case '-_':
      return `(${node.op[0]}${print(node.args)})`;
    case '?:':
      return `(${print(node.args[0])} ? dyn(${print(node.args[1])}) : dyn(${print(node.args[2])}))`;
    case '==':
    case '!=':
      // The left side is evaluated first, so that its error is the one that counts.
      return `cel.bind(left_, ${print(node.args[0])}, ${node.op === '==' ? '' : '!'}equals([left_, ${print(node.args[1])}]))`;
    case 'call':
      return printCall(node.args[0], node.args[1]);
    case 'rcall':
      return printMethod(node.args[0], print(node.args[1]), node.args[2].map(print));
    default:
      return `(dyn(${print(node.args[0])}) ${node.op} dyn(${print(node.args[1])}))`;
  }
}

function printCall(name: string, operands: readonly ASTNode[]): string {
  const [field] = operands;
  // The evaluator's `has` takes only a chain of fields that starts at a variable.
  if (name === 'has' && field?.op === '.') return `cel.bind(it_, ${print(field.args[0])}, has(it_.${field.args[1]}))`;
  return Object.hasOwn(LIBRARY, name) ? library(name, operands.map(print)) : `${name}(${operands.map(print)})`;
}

function printMethod(name: string, target: string, operands: readonly string[]): string {
  if (Object.hasOwn(LIBRARY, `${target}.${name}`)) return library(`${target}.${name}`, operands);
  const [first, second, ...body] = operands;
  const withBoth = (inner: string): string => `cel.bind(${first}, pair_[0], cel.bind(${second}, pair_[1], ${inner}))`;
  const overPairs = (macro: string, parts: string[]): string =>
    `${library('@pairs', [target])}.${macro}(pair_, ${parts.map(withBoth)})`;
  const mapped = (entry: string): string => library('@merge', [overPairs('map', [...body.slice(0, -1), entry])]);
  const macro = name === 'existsOne' ? 'exists_one' : name;
  if (/^(?:all|exists|exists_one)$/.test(macro) && body.length === 1) return overPairs(macro, body);
  if (name === 'transformList') return overPairs('map', body);
  if (name === 'transformMap') return mapped(`{${first}: ${body.at(-1)}}`);
  if (name === 'transformMapEntry') return mapped(`${body.at(-1)}`);
  if (name === 'sortBy') return library('@sortBy', [target, `${target}.map(${first}, ${second})`]);
  if (name === 'optMap' || name === 'optFlatMap') {
    const result = `cel.bind(${first}, ${target}.value(), ${name === 'optMap' ? `optional.of(${second})` : second})`;
    return `(${target}.hasValue() ? ${result} : optional.none())`;
  }
  return Object.hasOwn(LIBRARY, name) ? library(name, [target, ...operands]) : `${target}.${macro}(${operands})`;
}

function library(name: string, operands: readonly string[]): string {
  return `kubernetes("${name}", [${operands}])`;
}

const KEYWORDS =
  /^(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const ESCAPES: Record<string, string> = { __: '__underscores__', '.': '__dot__', '-': '__dash__', '/': '__slash__' };

/** A map or a list of the object. The server compares two of those by their schema. */
interface Part {
  value: Value;
  schema: CrdSchema | undefined;
  minor: number;
}

const parts = new WeakMap<object, Part>();

/** As in apiserver's pkg/cel/common/values.go. A null field is absent. */
function toCel(value: Value, schema: CrdSchema | undefined, minor: number): unknown {
  if (typeof value === 'number') return schema?.type === 'number' || !Number.isInteger(value) ? value : BigInt(value);
  if (typeof value === 'string') return fromFormat(value, schema?.source.format);
  if (!isList(value) && !isMap(value)) return value;
  const converted = isList(value)
    ? value.map((item) => toCel(item, schema?.items, minor))
    : fieldsOf(value, schema, minor);
  parts.set(converted, { value, schema, minor });
  return converted;
}

function fieldsOf(map: ValueMap, schema: CrdSchema | undefined, minor: number): Map<string, unknown> {
  const fields = new Map<string, unknown>();
  for (const [key, child] of Object.entries(map)) {
    const isField = schema?.properties.has(key);
    if (isField && child === null) continue;
    const converted = toCel(child, schema && schemaOfKey(schema, key), minor);
    fields.set(isField ? key.replace(/__|[./-]/g, (mark) => ESCAPES[mark] ?? '') : key, converted);
    if (isField && KEYWORDS.test(key)) fields.set(`__${key}__`, converted);
  }
  return fields;
}

function fromFormat(text: string, format: Value | undefined): unknown {
  if (format === 'duration') return compile('duration(self)')({ self: text });
  if (format === 'date' || format === 'date-time') return new Date(text);
  return format === 'byte' ? fromBase64(text) : text;
}

let plainEquality: Program | undefined;

function areEqual([left, right]: unknown[]): boolean {
  if (typeof left === typeof right && typeof left !== 'object') return left === right;
  const [ours, theirs] = [parts.get(left as object), parts.get(right as object)];
  if (ours && theirs) return sameBySchema(ours, theirs.value);
  if (left instanceof Optional && right instanceof Optional && left.hasValue() && right.hasValue())
    return areEqual([left.value(), right.value()]);
  if (Array.isArray(left) && Array.isArray(right))
    return left.length === right.length && left.every((item, position) => areEqual([item, right[position]]));
  plainEquality ??= makeEnvironment().parse('dyn(left) == dyn(right)');
  return plainEquality({ left, right }) as boolean;
}

const TEXT = { type: 'string' };
/** The fields that CEL knows in every Kubernetes object. */
const HEAD = readCrdSchema({
  properties: {
    apiVersion: TEXT,
    kind: TEXT,
    metadata: { type: 'object', properties: { name: TEXT, generateName: TEXT } },
  },
});

/** Sets and keyed lists compare whatever their order. Of preserved fields that only one side has, only the number counts. */
function sameBySchema({ value, schema, minor }: Part, other: Value | undefined): boolean {
  if (!schema?.type || other === undefined) return equal(value, other);
  if (isList(value) && isList(other)) {
    // Of items with one key, the last stands for all.
    const byKey = new Map(value.map((item, position) => [keyOf(item, position, schema), item]));
    return (
      value.length === other.length &&
      other.every((item, position) => {
        const ours = byKey.get(keyOf(item, position, schema));
        return ours !== undefined && sameBySchema({ value: ours, schema: schema.items, minor }, item);
      })
    );
  }
  if (typeof value === 'string' && typeof other === 'string')
    return areEqual([value, other].map((text) => fromFormat(text, schema.source.format)));
  if (!isMap(value) || !isMap(other)) return equal(value, other);
  return (
    Object.keys(value).length === Object.keys(other).length &&
    Object.entries(value).every(([key, child]) => {
      const below = (schema.embedsResource && HEAD.properties.get(key)) || schemaOfKey(schema, key);
      const counterpart = getKey(other, key);
      if (!below) return counterpart === undefined || equal(child, counterpart);
      // Before 1.34, an object with a null field is not even equal to itself.
      if (child === null && below !== schema.additional) {
        if (minor < 34 && !below.nullable && (counterpart ?? null) !== null)
          throw new RuleError('invalid data, got null for schema with nullable=false');
        return minor >= 34 && (counterpart ?? null) === null;
      }
      return sameBySchema({ value: child, schema: below, minor }, counterpart);
    })
  );
}

function keyOf(item: Value, position: number, { listType, listKeys }: CrdSchema): string {
  if (listType === 'map') return toGoJson(listKeys.map((key) => getIn(item, [key]) ?? null));
  return toGoJson(listType === 'set' ? item : position);
}
