import { equal } from '../../../value/compare.ts';
import { listIn } from '../../../value/nested.ts';
import type { ValueMap } from '../../../value/value.ts';
import type { CauseCode } from '../../refusal.ts';
import { forbidden, invalid, required } from '../site.ts';
import { CLIENT_CONFIG, uniqueVersions } from './admission.ts';
import { excludes, immutable, is, isNot, needs, when } from './checks.ts';
import { assign, editEach, fill, read, structsAt } from './edits.ts';
import type { Preparation, RuleTable } from './rules.ts';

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

/** Where no version has any, the server keeps one list for all of them: the first version's. */
function likeFirstVersion(spec: ValueMap, list: string): ValueMap {
  const versions = structsAt(spec, 'versions');
  if (versions.some((version) => listIn(version, list)?.length)) return spec;
  return editEach(spec, 'versions', (version) => assign(version, { [list]: versions[0]?.[list] }));
}

/** An API that the server itself serves is available from the start. */
function withLocalAvailability({ object, old, time }: Preparation): ValueMap {
  if (old || read(object, 'spec.service')) return object;
  const message = 'Local APIServices are always available';
  return assign(object, {
    'status.conditions': [{ type: 'Available', status: 'True', reason: 'Local', message, lastTransitionTime: time }],
  });
}

export const EXTENSION_RULES: RuleTable = {
  CustomResourceDefinition: {
    defaults: withCrdDefaults,
    prepare: ({ object }) => withStoredVersion(withoutEmptyWebhook(object)),
    storedAsJson: true,
    updateChecks: [
      immutable('spec.group'),
      immutable('spec.names.plural'),
      when(
        (crd) =>
          structsAt(crd.write.old, 'status.conditions').some(
            ({ type, status }) => type === 'Established' && status === 'True',
          ),
        immutable('spec.scope'),
        immutable('spec.names.kind'),
      ),
    ],
  },
  CustomResourceDefinitionSpec: {
    asSpelled: (spec) => ['additionalPrinterColumns', 'selectableFields'].reduce(likeFirstVersion, spec),
    checks: [
      (spec) => {
        const versions = spec.items('versions');
        const complain = (code: CauseCode, detail: string): void =>
          spec.complain(code, 'versions', invalid(spec.get('versions'), detail));
        if (new Set(versions.map((version) => version.get('name'))).size < versions.length)
          complain('duplicate-value', 'must contain unique version names');
        if (versions.filter((version) => version.has('storage')).length !== 1)
          complain('one-of', 'must have exactly one version marked as storage version');
      },
    ],
  },
  'apiextensions.v1.WebhookClientConfig': CLIENT_CONFIG,
  CustomResourceConversion: {
    defaults: (conversion, sent) =>
      read(sent, 'webhook.clientConfig') || read(sent, 'webhook.conversionReviewVersions')
        ? conversion
        : assign(conversion, { webhook: undefined }),
    shownAs: (conversion) => (conversion.get('strategy') === 'Webhook' ? [''] : undefined),
    checks: [
      when(
        is('strategy', 'Webhook'),
        needs('webhook.clientConfig', required('required when strategy is set to Webhook'), 'webhookClientConfig'),
        needs('webhook.conversionReviewVersions', required(), 'conversionReviewVersions'),
      ),
      excludes(
        'webhook.clientConfig',
        'strategy',
        forbidden('should not be set when strategy is not set to Webhook'),
        isNot('strategy', 'Webhook'),
        'webhookClientConfig',
      ),
      excludes(
        'webhook.conversionReviewVersions',
        'strategy',
        forbidden('should not be set when strategy is not set to Webhook'),
        (conversion) => conversion.get('strategy') !== 'Webhook' && conversion.has('webhook.conversionReviewVersions'),
        'conversionReviewVersions',
      ),
    ],
  },
  WebhookConversion: { checks: [uniqueVersions('conversionReviewVersions')], shownAs: () => ['webhookClientConfig'] },
  APIServiceSpec: {
    checks: [
      when(
        isNot('version', 'v1'),
        needs('group', required('only v1 may have an empty group and it better be legacy kube')),
      ),
    ],
  },
  APIService: { prepare: withLocalAvailability },
};
