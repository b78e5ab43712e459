import { equal } from '../../../value/compare.ts';
import { listIn, mapIn } from '../../../value/nested.ts';
import type { ValueMap } from '../../../value/value.ts';
import { formatProblems, kindProblems } from '../../formats.ts';
import type { CauseCode } from '../../refusal.ts';
import { duplicate, forbidden, invalid, type RelativePath, required, Site } from '../site.ts';
import { lacksPem } from './access.ts';
import { domainProblems } from './addresses.ts';
import { CLIENT_CONFIG, reviewVersions } from './admission.ts';
import {
  all,
  changed,
  clashes,
  excludes,
  has,
  immutable,
  invalidBecause,
  is,
  isNew,
  isNot,
  needs,
  not,
  type Problem,
  refuse,
  since,
  unless,
  wellFormed,
  when,
  within,
} from './checks.ts';
import { checkCrdSchema, followFieldPath, hasDefaults } from './crd-schema.ts';
import { assign, editEach, fill, read, structsAt } from './edits.ts';
import type { RuleTable, Test } from './rules.ts';

const storageVersionOf = (crd: ValueMap): string | undefined =>
  structsAt(crd, 'spec.versions').find(({ storage }) => storage)?.name as string | undefined;

function withCrdDefaults(crd: ValueMap, sent: ValueMap): ValueMap {
  const kind = `${read(crd, 'spec.names.kind')}`;
  const stored = storageVersionOf(crd);
  const named = fill(crd, {
    'spec.names.singular': kind.toLowerCase() || undefined,
    'spec.names.listKind': kind ? `${kind}List` : undefined,
  });
  return assign(named, {
    ...(!read(sent, 'spec.conversion') && { 'spec.conversion': { strategy: 'None' } }),
    ...(stored !== undefined &&
      !listIn(crd, 'status', 'storedVersions')?.length && { 'status.storedVersions': [stored] }),
  });
}

/** Its writer owns it, but it is not stored. */
function withoutEmptyWebhook(crd: ValueMap): ValueMap {
  const isEmpty = equal(read(crd, 'spec.conversion.webhook'), { conversionReviewVersions: [] });
  return isEmpty ? assign(crd, { 'spec.conversion.webhook': undefined }) : crd;
}

function withStoredVersion(object: ValueMap): ValueMap {
  const [stored, versions = []] = [storageVersionOf(object), listIn(object, 'status', 'storedVersions')];
  return stored === undefined || versions.includes(stored)
    ? object
    : assign(object, { 'status.storedVersions': [...versions, stored] });
}

/** What all versions have alike the server keeps once, as the first of them spells it. */
function likeFirstVersion(sent: ValueMap, decoded: ValueMap): ValueMap {
  const [first, ...others] = structsAt(decoded, 'versions');
  const shared = HOISTED.filter((field) => others.every((other) => equal(other[field], first?.[field])));
  const spellings = Object.fromEntries(shared.map((field) => [field, structsAt(sent, 'versions')[0]?.[field]]));
  return editEach(sent, 'versions', (version) => assign(version, spellings));
}

const HOISTED = ['schema', 'subresources', 'additionalPrinterColumns', 'selectableFields'];

function storedVersionsStay(crd: Site): void {
  const stored = crd.list('status.storedVersions');
  const versions = crd.items('spec.versions');
  const complain = (path: RelativePath, complaint: string): void =>
    crd.complain('stored-version', path, complaint, { related: ['spec.versions'] });
  if (stored.length === 0)
    complain(
      'status.storedVersions',
      invalid(crd.get('status.storedVersions'), 'must have at least one stored version'),
    );
  const unmatched = new Set(stored);
  for (const version of stored.length > 0 ? versions : [])
    if (!unmatched.delete(version.text('name')) && version.has('storage'))
      complain('status.storedVersions', invalid(stored, `must have the storage version ${version.text('name')}`));
  for (const name of unmatched) {
    const detail =
      crd.minor < 33
        ? 'must appear in spec.versions'
        : `missing from spec.versions; ${name} was previously a storage version, and must remain in spec.versions until a storage migration ensures no data remains persisted in ${name} and removes ${name} from status.storedVersions`;
    complain(['status', 'storedVersions', stored.lastIndexOf(name)], invalid(name, detail));
  }
}

const APPROVAL = ['metadata', 'annotations', 'api-approved.kubernetes.io'];

function protectedGroupIsApproved(crd: Site): void {
  const detail = `protected groups must have approval annotation "${APPROVAL[2]}", see https://github.com/kubernetes/enhancements/pull/1111`;
  if (
    /(^|\.)(k8s|kubernetes)\.io$/.test(crd.text('spec.group')) &&
    !crd.has(APPROVAL) &&
    (isNew(crd) || crd.getOld(APPROVAL))
  )
    crd.complain('required', APPROVAL, required(detail), {
      related: ['spec.group'],
      shown: [`metadata.annotations[${APPROVAL[2]}]`],
    });
}

/** What all versions have alike the server keeps once, in the spec, and its complaints say so. */
function hoistedPath(spec: Site, version: Site, field: string, hoisted = field): Site {
  const isShared = spec.items('versions').every((other) => equal(other.get(field), version.get(field)));
  const path = [...version.location.slice(1), field];
  return spec.at(path, isShared ? hoisted : path);
}

function versionsAreSound(spec: Site): void {
  const checked = new Set<string>();
  const versions = spec.items('versions');
  for (const version of versions) {
    const schema = hoistedPath(spec, version, 'schema', 'validation');
    // A version's subresources are looked up by its name, which another may have taken.
    const sharers =
      schema.shown.at(-1) === 'validation' ? versions : versions.filter(is('name', version.get('name'))).slice(0, 1);
    if (!schema.has('openAPIV3Schema'))
      version.complain('required', 'schema.openAPIV3Schema', required(spec.minor < 34 ? 'schemas are required' : ''));
    else if (!checked.has(`${schema.shown}`))
      checkCrdSchema(schema.at('openAPIV3Schema'), sharers.some(has('subresources.status')));
    checked.add(`${schema.shown}`);
    selectableFieldsExist(spec, version, schema);
    SCALE(hoistedPath(spec, version, 'subresources'));
    const columns = hoistedPath(spec, version, 'additionalPrinterColumns');
    for (const [index, { value }] of version.items('additionalPrinterColumns').entries())
      for (const check of COLUMN) check(new Site(spec.write, value, [index], [index], columns));
  }
}

function selectableFieldsExist(spec: Site, version: Site, schema: Site): void {
  if (!version.has('selectableFields')) return;
  const list = hoistedPath(spec, version, 'selectableFields');
  const root = mapIn(version.get('schema.openAPIV3Schema'));
  // The fields are looked up in the schema beside them, so both must be hoisted or neither.
  const isHoisted = list.shown.length === 2;
  if (list.shown.length !== schema.shown.length || !root) {
    const [name, tick] = spec.minor < 34 ? ['selectableFields ', ''] : ['', '`'];
    const condition = isHoisted ? 'validations.schema is' : `${tick}version.schema.openAPIV3Schema${tick} is not`;
    list.complain('mismatch', '', invalid('', `${name}may only be set when ${condition} included`));
    return;
  }
  const seen = new Set<string>();
  for (const [index, field] of version.items('selectableFields').entries()) {
    const path = field.text('jsonPath');
    const complain = (code: CauseCode, complaint: string): void => list.complain(code, [index, 'jsonPath'], complaint);
    const found = followFieldPath(root, path, false);
    if (!path) complain('required', required());
    else if (typeof found === 'string') complain('mismatch', invalid(path, `is an invalid path: ${found}`));
    else {
      if (/^\.metadata(\.|$)/.test(path)) complain('mismatch', invalid(path, 'must not point to fields in metadata'));
      if (!['string', 'boolean', 'integer'].includes(`${found.type}`))
        complain('mismatch', invalid(path, NOT_SELECTABLE));
      if (seen.has(path)) complain('duplicate-value', duplicate(path));
      seen.add(path);
    }
  }
}

const NOT_SELECTABLE =
  'must point to a field of type string, boolean or integer. Enum string fields and strings with formats are allowed.';

function scalePathsAreSimple(scale: Site): void {
  for (const [field, ...roots] of [
    ['specReplicasPath', 'spec'],
    ['statusReplicasPath', 'status'],
    ['labelSelectorPath', 'spec', 'status'],
  ] as const) {
    const under = `should be a json path under ${roots.length > 1 ? 'either ' : ''}.${roots.join(' or .')}`;
    wellFormed(field, (path) => [
      path.startsWith('.') ? !roots.some((root) => path.startsWith(`.${root}.`)) && under : NOT_A_PATH,
    ])(scale);
  }
}

const NOT_A_PATH = 'must be a simple json path starting with .';
const SCALE = within('scale', needs('specReplicasPath'), needs('statusReplicasPath'), scalePathsAreSimple);
const COLUMN_TYPES = 'boolean,date,integer,number,string';

function listedIn(values: string): (text: string) => Problem[] {
  return (text) => [!values.split(',').includes(text) && `must be one of ${values}`];
}

const COLUMN = [
  needs('name'),
  needs('type', required(`must be one of ${COLUMN_TYPES}`)),
  wellFormed('type', listedIn(COLUMN_TYPES)),
  wellFormed('format', listedIn('byte,date,date-time,double,float,int32,int64,password')),
  needs('jsonPath', required(), 'JSONPath'),
  wellFormed('jsonPath', (path) => [!path.startsWith('.') && NOT_A_PATH], { shown: 'JSONPath' }),
];

/** The first version's name is refused a second time, as `spec.version`. */
const isLater: Test = ({ location }) => location.at(-1) !== 0;

const CA_BUNDLE = 'spec.conversion.webhook.clientConfig.caBundle';
const byWebhook = is('strategy', 'Webhook');
const ONLY_FOR_WEBHOOK = forbidden('should not be set when strategy is not set to Webhook');
const isEstablished: Test = (crd) =>
  structsAt(crd.write.old, 'status.conditions').some(({ type, status }) => type === 'Established' && status === 'True');

/** Follows validation.go in apiextensions-apiserver's pkg/apis/apiextensions. */
export const CRD_RULES: RuleTable = {
  CustomResourceDefinition: {
    defaults: withCrdDefaults,
    prepare: ({ object }) => withStoredVersion(withoutEmptyWebhook(object)),
    storedAsJson: true,
    generationCountsGated: true,
    checks: [
      storedVersionsStay,
      protectedGroupIsApproved,
      clashes(
        'metadata.name',
        (crd) =>
          isNew(crd) && crd.text('metadata.name') !== `${crd.text('spec.names.plural')}.${crd.text('spec.group')}`,
        invalidBecause('must be spec.names.plural+"."+spec.group'),
      ),
    ],
    updateChecks: [
      // A write to the status may store any list, so this holds even where the live object breaks it.
      storedVersionsStay,
      when(
        all(
          since(31),
          isEstablished,
          has(CA_BUNDLE),
          changed(CA_BUNDLE),
          is('spec.conversion.strategy', 'Webhook'),
          lacksPem(CA_BUNDLE, 'CERTIFICATE'),
        ),
        refuse(
          'malformed',
          CA_BUNDLE,
          invalidBecause('unable to load root certificates: unable to parse bytes as PEM block'),
          'spec.conversion.webhookClientConfig.caBundle',
        ),
      ),
      immutable('spec.group'),
      immutable('spec.names.plural'),
      when(isEstablished, immutable('spec.scope'), immutable('spec.names.kind')),
    ],
  },
  CustomResourceDefinitionSpec: {
    asSpelled: likeFirstVersion,
    checks: [
      wellFormed('group', (group) => domainProblems(group, 2, 'should be a domain with at least one dot')),
      when(
        (spec) =>
          new Set(spec.items('versions').map((version) => version.get('name'))).size < spec.list('versions').length,
        refuse('duplicate-value', 'versions', invalidBecause('must contain unique version names')),
      ),
      when(
        (spec) => spec.items('versions').filter(has('storage')).length !== 1,
        refuse('one-of', 'versions', invalidBecause('must have exactly one version marked as storage version')),
      ),
      versionsAreSound,
      when(
        has('preserveUnknownFields'),
        refuse(
          'not-allowed',
          'preserveUnknownFields',
          invalidBecause(
            'cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead',
          ),
        ),
        clashes(
          'preserveUnknownFields',
          (spec) => spec.items('versions').some((version) => hasDefaults(version.at('schema.openAPIV3Schema'))),
          invalidBecause('must be false in order to use defaults in the schema'),
        ),
        clashes(
          'conversion.strategy',
          isNot('conversion.strategy', 'None'),
          invalidBecause('must be None if spec.preserveUnknownFields is true'),
        ),
      ),
    ],
  },
  CustomResourceDefinitionVersion: {
    // The spec checks these, since their paths depend on the other versions.
    ignores: (version, field) => HOISTED.includes(field) || (field === 'name' && isLater(version)),
    checks: [
      when(
        isLater,
        wellFormed('name', (name) => [formatProblems('serviceLabel', name).join(',')], { blanks: true }),
      ),
      excludes('deprecationWarning', not(has('deprecated')), invalidBecause('can only be set for deprecated versions')),
      when(
        all(has('deprecated'), is('deprecationWarning', '')),
        needs('deprecationWarning', invalid('', 'must not be an empty string')),
      ),
    ],
  },
  CustomResourceDefinitionNames: {
    checks: [
      wellFormed('kind', kindProblems),
      wellFormed('listKind', kindProblems),
      clashes(
        'listKind',
        (names) => names.has('kind') && names.get('kind') === names.get('listKind'),
        invalidBecause('kind and listKind may not be the same'),
      ),
    ],
  },
  'apiextensions.v1.WebhookClientConfig': CLIENT_CONFIG,
  CustomResourceConversion: {
    defaults: (conversion, sent) =>
      read(sent, 'webhook.clientConfig') || read(sent, 'webhook.conversionReviewVersions')
        ? conversion
        : assign(conversion, { webhook: undefined }),
    ignores: unless({ webhook: byWebhook }),
    shownAs: () => [''],
    checks: [
      when(
        byWebhook,
        needs('webhook.clientConfig', required('required when strategy is set to Webhook'), 'webhookClientConfig'),
        needs('webhook.conversionReviewVersions', required(), 'conversionReviewVersions'),
      ),
      excludes('webhook.clientConfig', not(byWebhook), ONLY_FOR_WEBHOOK, 'webhookClientConfig'),
      excludes(
        'webhook.conversionReviewVersions',
        all(not(byWebhook), has('webhook.conversionReviewVersions')),
        ONLY_FOR_WEBHOOK,
        'conversionReviewVersions',
      ),
    ],
  },
  WebhookConversion: { ...reviewVersions('conversionReviewVersions'), shownAs: () => ['webhookClientConfig'] },
};
