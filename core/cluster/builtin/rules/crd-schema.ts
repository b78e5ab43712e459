import { type CrdSchema, readCrdSchema } from '../../../schema/crd-schema.ts';
import { equal } from '../../../value/compare.ts';
import { mapIn } from '../../../value/nested.ts';
import { isList, isMap, type ValueMap } from '../../../value/value.ts';
import { SchemaChecker } from '../../custom/check-schema.ts';
import { Paired } from '../../custom/paired.ts';
import { forbidden, invalid, printPath, required, type Site, unsupported } from '../site.ts';
import {
  all,
  clashes,
  excludes,
  given,
  has,
  invalidBecause,
  is,
  isNot,
  needs,
  not,
  refuse,
  spellsEmpty,
  type Wording,
  when,
  within,
} from './checks.ts';
import type { Check } from './rules.ts';

// What a CRD's own schema must be like. This follows apiextensions-apiserver: `ValidateCustomResourceDefinitionOpenAPISchema`
// and pkg/apiserver/schema/validation.go. Its patterns and CEL expressions are not compiled.

const [LIST_TYPE, LIST_KEYS, MAP_TYPE, EMBEDDED, INT_OR_STRING, PRESERVE, CEL_RULES] = [
  'list-type',
  'list-map-keys',
  'map-type',
  'embedded-resource',
  'int-or-string',
  'preserve-unknown-fields',
  'validations',
].map((name) => `x-kubernetes-${name}`) as [string, string, string, string, string, string, string];
const UNSUPPORTED = ['id', 'additionalItems', 'patternProperties', 'definitions', 'dependencies', '$ref'];
const TYPES = ['array', 'boolean', 'integer', 'number', 'object', 'string'];

/** With any keyword that it does not support, the server does not ask whether a schema is structural. */
export function checkCrdSchema(root: Site, hasStatus: boolean): void {
  const { causes } = root.write;
  const known = causes.length;
  if (root.has('nullable')) root.complain('other', 'nullable', forbidden('nullable cannot be true at the root'));
  if (hasStatus) rootAllowsStatus(root);
  const passes = (check: () => void): boolean => {
    const before = causes.length;
    check();
    return causes.length === before;
  };
  // Each stage is reached only if the one before it finds nothing.
  const compilesRules =
    isPlain(root) &&
    passes(() => {
      checkStructure(root, 'at the root');
      junctorsAddNoFields(root, root);
    }) &&
    passes(() => defaultsAreValid(root, { ...readCrdSchema(root.value), embedsResource: true }));
  const visit = (schema: Site): boolean => {
    const others = [
      ...['definitions', 'dependencies'].flatMap((field) => entriesOf(schema, field)),
      ...schema.items('items'),
    ];
    const isSound = [
      passes(() => {
        for (const check of KEYWORD_CHECKS) check(schema);
      }),
      ...[...membersOf(schema), ...junctorsOf(schema), ...others].map(visit),
    ].every(Boolean);
    if (isSound && compilesRules) OLD_SELF_IS_USED(schema);
    return isSound;
  };
  visit(root);
  if (causes.length === known && !isPlain(root))
    root.complain('other', '', invalid('', "OpenAPIV3Schema 'schema' is not supported"));
}

const OLD_SELF_IS_USED = within(
  CEL_RULES,
  excludes(
    'optionalOldSelf',
    (rule) => !/\boldSelf\b/.test(rule.text('rule')),
    invalidBecause('may not be set if oldSelf is not used in rule'),
  ),
);

export function hasDefaults(schema: Site): boolean {
  return schema.get('default') !== undefined || [...membersOf(schema), ...junctorsOf(schema)].some(hasDefaults);
}

function isPlain(schema: Site): boolean {
  return (
    ![...UNSUPPORTED, '$schema'].some((keyword) => schema.has(keyword)) &&
    !isList(schema.get('items')) &&
    schema.get(PRESERVE) !== false &&
    [...membersOf(schema), ...junctorsOf(schema)].every(isPlain)
  );
}

/** What `allOf` and its relatives say something about must be declared outside them too. Only the root's are asked. */
function junctorsAddNoFields(above: Site, declared: Site): void {
  const compare = (inner: Site, outer: Site): void => {
    junctorsAddNoFields(inner, outer);
    for (const member of [...entriesOf(inner, 'properties'), ...innerOf(inner, 'items')]) {
      const [steps, shown] = [member.location.slice(inner.location.length), member.shown.slice(inner.shown.length)];
      if (outer.has(steps)) compare(member, outer.at(steps, shown));
      else
        outer.complain('required', steps, required(`because it is defined in ${printPath(member.shown)}`), { shown });
    }
  };
  for (const junctor of junctorsOf(above)) compare(junctor, declared);
}

/** A default must fit its schema. One that is an object of its own, or lies in the head of one, is not checked here. */
function defaultsAreValid(site: Site, schema: CrdSchema): void {
  const place = new Paired(undefined, site.value, undefined, false).under('default');
  if (place && place.value !== null && !(schema.embedsResource && isMap(place.value)))
    for (const { code, location, message } of new SchemaChecker(site.minor, [], 1).check(schema, place))
      site.complain(code, location, message.slice(message.indexOf(': ') + 2), {
        shown: [message.split(': ')[0] ?? ''],
      });
  if (schema.items) defaultsAreValid(site.at('items'), schema.items);
  for (const [key, member] of schema.properties)
    if (!schema.embedsResource || !['apiVersion', 'kind', 'metadata'].includes(key))
      defaultsAreValid(site.at(['properties', key], ['properties', `[${key}]`]), member);
}

/** The schema of the field that a path such as `.a['b.c']` names, or else the server's words. Follows `ValidFieldPath`. */
export function followFieldPath(schema: ValueMap, path: string, takesBrackets: boolean): ValueMap | string {
  let reached = schema;
  for (let rest = path; rest; ) {
    if (rest.startsWith('[') && !takesBrackets) return 'array notation is not allowed';
    if (rest === '.') return 'unexpected end of JSON path';
    const [step, plain, quoted = ''] = /^\.([^.[\]]+|.)|^\['((?:[^'\\]|\\.)*)']/s.exec(rest) ?? [];
    if (!step) return `expected [ or . but got: ${/^[^.[\]]+|./s.exec(rest)}`;
    const name = plain ?? quoted.replace(/\\(.)/g, '$1');
    const next = reached.properties ? mapIn(reached, 'properties', name) : mapIn(reached, 'additionalProperties');
    if (!next) return 'does not refer to a valid field';
    [reached, rest] = [next, rest.slice(step.length)];
  }
  return reached;
}

function rulesNameFields(schema: Site): void {
  for (const rule of schema.items(CEL_RULES))
    if (typeof followFieldPath(schema.value, rule.text('fieldPath'), true) === 'string' && isPlain(schema))
      rule.complain(
        'mismatch',
        'fieldPath',
        invalid(rule.get('fieldPath'), `${rule.minor < 34 ? 'fieldPath ' : ''}must be a valid path`),
      );
}

const BESIDE_STATUS =
  `Description Type Format Title Maximum ExclusiveMaximum Minimum ExclusiveMinimum MaxLength MinLength Pattern
  MaxItems MinItems UniqueItems MultipleOf Required Items Properties ExternalDocs Example XPreserveUnknownFields XValidations`.split(
    /\s+/,
  );

/** The status is validated apart from the rest, so the root may say nothing that spans both. */
function rootAllowsStatus(root: Site): void {
  const where = 'at the root of the schema if the status subresource is enabled';
  const goName = (keyword: string): string =>
    keyword.replace('-kubernetes', '').replace(/(?:^|-)(.)/g, (_, first) => first.toUpperCase());
  const other = Object.keys({ ...root.value, ...mapIn(root.write.requested, ...root.location) }).find(
    (keyword) =>
      (root.get(keyword) !== undefined || spellsEmpty(keyword)(root)) && !BESIDE_STATUS.includes(goName(keyword)),
  );
  if (root.has('type') && root.get('type') !== 'object')
    root.complain('mismatch', 'type', invalid(root.get('type'), `only "object" is allowed as the type ${where}`));
  else if (other)
    root.complain(
      'one-of',
      other,
      invalid(root.value, `only [${BESIDE_STATUS.join(' ')}] fields are allowed ${where}`),
      { shown: '' },
    );
}

function entriesOf(schema: Site, field: string): Site[] {
  return Object.keys(schema.at(field).value).map((key) => schema.at([field, key], [field, `[${key}]`]));
}

const innerOf = (schema: Site, ...fields: string[]): Site[] =>
  fields.filter((field) => isMap(schema.get(field))).map((field) => schema.at(field));
const membersOf = perSchema((schema) => [
  ...entriesOf(schema, 'properties'),
  ...innerOf(schema, 'items', 'additionalProperties'),
]);
const junctorsOf = perSchema((schema) => [
  ...['allOf', 'anyOf', 'oneOf'].flatMap((field) => schema.items(field)),
  ...innerOf(schema, 'not'),
]);

/** A schema is walked several times, and may have thousands of members. */
function perSchema(find: (schema: Site) => Site[]): (schema: Site) => Site[] {
  const known = new WeakMap<Site, Site[]>();
  return (schema) => {
    const found = known.get(schema) ?? find(schema);
    known.set(schema, found);
    return found;
  };
}

function mustBe(path: string, value: string, detail: string): Check {
  return (schema) => {
    if (!schema.has(path)) schema.complain('required', path, required(detail));
    else if (schema.get(path) !== value) schema.complain('mismatch', path, invalid(schema.get(path), detail));
  };
}

function among(path: string, values: readonly string[]): Check {
  return when(
    isNot(path, undefined, ...values),
    refuse('not-allowed', path, (value) => unsupported(value, values)),
  );
}

function keysAreScalarFields(list: Site): void {
  const keys = list.list(LIST_KEYS);
  for (const key of keys.map(String)) {
    const field = list.at(['items', 'properties', key], ['items', 'properties', `[${key}]`]);
    if (!list.has(['items', 'properties', key]))
      list.complain('mismatch', LIST_KEYS, invalid(keys, 'entries must all be names of item properties'));
    else if (is('type', 'array', 'object')(field))
      field.complain(
        'mismatch',
        'type',
        invalid('object', `must be a scalar type if parent array's ${LIST_TYPE} is map`),
      );
    if (
      list.has(['items', 'properties', key]) &&
      field.get('default') === undefined &&
      !list.list('items.required').includes(key)
    )
      field.complain(
        'required',
        'default',
        required(`this property is in ${LIST_KEYS}, so it must have a default or be a required property`),
      );
    if (field.has('nullable'))
      field.complain('mismatch', 'nullable', forbidden(`this property is in ${LIST_KEYS}, so it cannot be nullable`));
  }
  if (new Set(keys).size < keys.length)
    list.complain('duplicate-value', LIST_KEYS, invalid(keys, 'must not contain duplicate entries'));
}

const NOT_ATOMIC: Wording = (_, items) =>
  invalid(items.get(LIST_TYPE), `must be atomic as item of a list with ${LIST_TYPE}=set`);

const KEYWORD_CHECKS: Check[] = [
  (schema) => {
    for (const keyword of UNSUPPORTED)
      if (schema.get(keyword) !== undefined || (keyword === 'dependencies' && spellsEmpty(keyword)(schema)))
        schema.complain('other', keyword, forbidden(`${keyword} is not supported`));
  },
  when(
    (schema) => schema.list('items').length > 0,
    refuse('other', 'items', forbidden('items must be a schema object and not an array')),
  ),
  among('type', TYPES),
  among(MAP_TYPE, ['atomic', 'granular']),
  among(LIST_TYPE, ['atomic', 'set', 'map']),
  when(
    has('uniqueItems'),
    refuse(
      'other',
      'uniqueItems',
      forbidden('uniqueItems cannot be set to true since the runtime complexity becomes quadratic'),
    ),
  ),
  excludes(
    'additionalProperties',
    all(has('properties'), isNot('additionalProperties', true)),
    forbidden('additionalProperties and properties are mutual exclusive'),
  ),
  when(is(PRESERVE, false), refuse('not-allowed', PRESERVE, invalidBecause('must be true or undefined'))),
  when(given(MAP_TYPE), mustBe('type', 'object', `must be object if ${MAP_TYPE} is specified`)),
  when(given(LIST_TYPE), mustBe('type', 'array', `must be array if ${LIST_TYPE} is specified`)),
  when(has(LIST_KEYS), mustBe(LIST_TYPE, 'map', `must be map if ${LIST_KEYS} is non-empty`)),
  when(
    is(LIST_TYPE, 'map'),
    needs(LIST_KEYS, required(`must not be empty if ${LIST_TYPE} is map`)),
    needs('items', required(`must have a schema if ${LIST_TYPE} is map`)),
    clashes(
      'items.type',
      all(has('items'), isNot('items.type', 'object')),
      invalidBecause(`must be object if parent array's ${LIST_TYPE} is map`, ''),
    ),
    when(is('items.type', 'object'), keysAreScalarFields),
  ),
  when(
    is(LIST_TYPE, 'set', 'map'),
    excludes('items.nullable', has('items.nullable'), (_, list) =>
      forbidden(`cannot be nullable when ${LIST_TYPE} is ${list.get(LIST_TYPE)}`),
    ),
  ),
  when(
    all(is('type', 'array'), is(LIST_TYPE, 'set')),
    within(
      'items',
      clashes(LIST_TYPE, all(is('type', 'array'), isNot(LIST_TYPE, undefined, 'atomic')), NOT_ATOMIC),
      clashes(MAP_TYPE, all(is('type', 'object'), isNot(MAP_TYPE, 'atomic')), NOT_ATOMIC),
    ),
  ),
  within(
    CEL_RULES,
    needs('rule', required('rule is not specified')),
    among('reason', ['FieldValueDuplicate', 'FieldValueForbidden', 'FieldValueInvalid', 'FieldValueRequired']),
  ),
  rulesNameFields,
];

const STRUCTURE_CHECKS: Check[] = [
  when(is('type', 'array'), needs('items', required('must be specified'))),
  when(
    has(EMBEDDED),
    mustBe('type', 'object', `must be object if ${EMBEDDED} is true`),
    excludes('additionalProperties', has(EMBEDDED), forbidden(`must not be used if ${EMBEDDED} is set`)),
    when(
      not(has(PRESERVE)),
      needs('properties', required(`must not be empty if ${EMBEDDED} is true without ${PRESERVE}`)),
    ),
  ),
  ...[PRESERVE, EMBEDDED].map((field) =>
    excludes(field, has(field, INT_OR_STRING), invalidBecause(`must be false if ${INT_OR_STRING} is true`)),
  ),
];

const INTEGER_OR_STRING = [{ type: 'integer' }, { type: 'string' }];

function checkStructure(schema: Site, level: string): void {
  for (const check of STRUCTURE_CHECKS) check(schema);
  if (![EMBEDDED, INT_OR_STRING, PRESERVE, 'type'].some((field) => schema.has(field)))
    schema.complain('required', 'type', required(`must not be empty ${level}`));
  if (level === 'at the root') {
    if (schema.get('additionalProperties') !== undefined)
      schema.complain('other', 'additionalProperties', forbidden('must not be used at the root'));
    if (schema.has('type') && schema.get('type') !== 'object')
      schema.complain('not-allowed', 'type', invalid(schema.get('type'), 'must be object at the root'));
  }
  for (const member of membersOf(schema))
    checkStructure(
      member,
      member.shown.at(-1) === 'items' ? 'for specified array items' : 'for specified object fields',
    );
  for (const junctor of junctorsOf(schema)) checkJunctor(junctor, schema);
}

/** What `allOf` and its relatives may not hold, with what the complaint says that it must be. */
const ONLY_OUTSIDE_JUNCTORS = Object.entries({
  empty: ['type', 'title', 'description', LIST_KEYS, CEL_RULES],
  undefined: ['additionalProperties', 'default', LIST_TYPE, MAP_TYPE],
  false: ['nullable', PRESERVE, EMBEDDED, INT_OR_STRING],
});

function checkJunctor(junctor: Site, parent: Site): void {
  if (junctor.location.at(-2) === 'anyOf' && equal(parent.get('anyOf'), INTEGER_OR_STRING)) return;
  for (const [state, fields] of ONLY_OUTSIDE_JUNCTORS)
    for (const field of fields)
      if (state === 'undefined' ? junctor.get(field) !== undefined : junctor.has(field))
        junctor.complain('other', field, forbidden(`must be ${state} to be structural`));
  for (const inner of [...entriesOf(junctor, 'properties'), ...innerOf(junctor, 'items'), ...junctorsOf(junctor)])
    checkJunctor(inner, junctor);
}
