import { equal } from '../../../value/compare.ts';
import { isList, isMap } from '../../../value/value.ts';
import { forbidden, invalid, required, type Site, unsupported } from '../site.ts';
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
  when,
  within,
} from './checks.ts';
import type { Check } from './rules.ts';

// What a CRD's own schema must be like. This follows apiextensions-apiserver: `ValidateCustomResourceDefinitionOpenAPISchema`
// and pkg/apiserver/schema/validation.go. Its defaults, patterns and CEL rules are not checked.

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
  let isPlain = true;
  const visit = (schema: Site): void => {
    isPlain &&=
      ![...UNSUPPORTED, '$schema'].some((keyword) => schema.has(keyword)) &&
      !isList(schema.get('items')) &&
      schema.get(PRESERVE) !== false;
    for (const check of KEYWORD_CHECKS) check(schema);
    for (const inner of [...membersOf(schema), ...junctorsOf(schema), ...entriesOf(schema, 'definitions')])
      visit(inner);
  };
  visit(root);
  if (isPlain) checkStructure(root, 'at the root');
  else if (causes.length === known)
    root.complain('other', '', invalid('', "OpenAPIV3Schema 'schema' is not supported"));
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
  const other = Object.keys(root.value).find(
    (keyword) => root.get(keyword) !== undefined && !BESIDE_STATUS.includes(goName(keyword)),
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
const membersOf = (schema: Site): Site[] => [
  ...entriesOf(schema, 'properties'),
  ...innerOf(schema, 'items', 'additionalProperties'),
];
const junctorsOf = (schema: Site): Site[] => [
  ...['allOf', 'anyOf', 'oneOf'].flatMap((field) => schema.items(field)),
  ...innerOf(schema, 'not'),
];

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
  }
}

const KEYWORD_CHECKS: Check[] = [
  (schema) => {
    for (const keyword of UNSUPPORTED)
      if (schema.get(keyword) !== undefined)
        schema.complain('other', keyword, forbidden(`${keyword} is not supported`));
  },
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
  within(CEL_RULES, needs('rule', required('rule is not specified'))),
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
