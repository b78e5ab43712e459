import { type FormatName, formatProblems, groupVersionProblems, kindProblems } from '../../formats.ts';
import { forbidden, invalid, required, type Site } from '../site.ts';
import { domainProblems } from './addresses.ts';
import {
  all,
  atMostOne,
  clashes,
  excludes,
  given,
  has,
  invalidBecause,
  not,
  type Problem,
  problemsOfPart,
  refuse,
  spellsEmpty,
  unique,
  unless,
  wellFormed,
  when,
} from './checks.ts';
import { fill } from './edits.ts';
import { CONDITIONS } from './meta.ts';
import type { Check, RuleTable, StructRules, Test } from './rules.ts';

// These follow pkg/apis/admissionregistration/validation, and apiserver's pkg/util/webhook/validation.go.

/** A version that is repeated is not checked a second time. */
export function reviewVersions(list: string): Required<Pick<StructRules, 'checks' | 'ignores'>> {
  const lacksKnown: Test = (site) => site.has(list) && !site.list(list).some((it) => it === 'v1' || it === 'v1beta1');
  const areLabels: Check = (site) => {
    for (const version of new Set(site.list(list)))
      for (const problem of formatProblems('serviceLabel', `${version}`))
        site.complain('malformed', [list, site.list(list).indexOf(version)], invalid(version, problem));
  };
  return {
    ignores: unless({ [list]: not(has(list)) }),
    checks: [
      unique(list, '', { blanks: true, wording: (version) => invalid(version, 'duplicate version') }),
      areLabels,
      when(lacksKnown, refuse('not-allowed', list, invalidBecause('must include at least one of v1, v1beta1'))),
    ],
  };
}

function urlIsPlainHttps(config: Site): void {
  const [, scheme = '', user, host = '', query = '', fragment = ''] =
    /^(?:([a-z][\w+.-]*):)?(?:\/\/(?:([^/?#]*)@)?([^/?#]*))?[^?#]*(?:\?([^#]*))?(?:#(.*))?/is.exec(
      config.text('url'),
    ) ?? [];
  const form = '; desired format: https://host[/path]';
  const complaints = [
    scheme.toLowerCase() !== 'https' && invalid(scheme.toLowerCase(), `'https' is the only allowed URL scheme${form}`),
    !host && invalid('', `host must be specified${form}`),
    user !== undefined && invalid(user, 'user information is not permitted in the URL'),
    fragment && invalid(fragment, 'fragments are not permitted in the URL'),
    query && invalid(query, 'query parameters are not permitted in the URL'),
  ];
  for (const complaint of complaints) if (complaint) config.complain('malformed', 'url', complaint);
}

function servicePathProblems(path: string): Problem[] {
  const segments = path === '/' ? [] : path.slice(1).replace(/\/$/, '').split('/');
  return [
    !path.startsWith('/') && "must start with a '/'",
    ...segments.flatMap((segment, index) =>
      segment
        ? formatProblems('subdomain', segment).map((problem) => `segment[${index}]: ${problem}`)
        : [`segment[${index}] may not be empty`],
    ),
  ];
}

export const CLIENT_CONFIG: StructRules = {
  ignores: unless({ service: not(given('url')) }),
  checks: [
    atMostOne(['url', 'service'], required('exactly one of url or service is required')),
    when(all(given('url'), not(given('service'))), urlIsPlainHttps),
    when(not(given('url')), wellFormed('service.path', servicePathProblems)),
  ],
};

function wildcardStandsAlone(list: string, others: string): Check {
  const isAmongOthers: Test = (rule) => rule.list(list).length > 1 && rule.list(list).includes('*');
  return clashes(list, isAmongOthers, invalidBecause(`if '*' is present, must not specify other ${others}`));
}

const MATCH_RULE = [
  wildcardStandsAlone('operations', 'operations'),
  wildcardStandsAlone('apiGroups', 'API groups'),
  wildcardStandsAlone('apiVersions', 'API versions'),
  clashes(
    'resources',
    (rule) => rule.list('resources').length > 1 && rule.list('resources').includes('*/*'),
    invalidBecause("if '*/*' is present, must not specify other resources"),
  ),
];

/** The key is checked with the policy's name before it. */
function auditKeyProblems(key: string, { root }: Site): Problem[] {
  return problemsOfPart('qualifiedName', `${root.text('metadata.name')}/${key}`);
}

function apiVersionProblems(apiVersion: string): Problem[] {
  const unreadable = groupVersionProblems(apiVersion);
  if (unreadable.length > 0) return unreadable;
  const [version = '', group] = apiVersion.split('/').toReversed();
  const joined = (format: FormatName, part: string): Problem => {
    const words = formatProblems(format, part).join(',');
    return words !== '' && { part, words };
  };
  return [
    group ? joined('subdomain', group) : false,
    version ? joined('serviceLabel', version) : 'version must be specified',
  ];
}

const CONFIGURATION: StructRules = {
  checks: [unique('webhooks', 'name')],
  raisesGeneration: spellsEmpty('webhooks'),
};
const REVIEW_VERSIONS = reviewVersions('admissionReviewVersions');
const WEBHOOK: StructRules = {
  ignores: REVIEW_VERSIONS.ignores,
  checks: [
    wellFormed('name', (name) =>
      domainProblems(name, 3, 'should be a domain with at least three segments separated by dots'),
    ),
    unique('matchConditions', 'name'),
    ...REVIEW_VERSIONS.checks,
  ],
};

export const ADMISSION_RULES: RuleTable = {
  MutatingWebhookConfiguration: CONFIGURATION,
  ValidatingWebhookConfiguration: CONFIGURATION,
  MutatingWebhook: WEBHOOK,
  ValidatingWebhook: WEBHOOK,
  'admissionregistration.v1.WebhookClientConfig': CLIENT_CONFIG,
  RuleWithOperations: { checks: MATCH_RULE },
  NamedRuleWithOperations: { checks: [...MATCH_RULE, unique('resourceNames', '', { blanks: true })] },
  ValidatingAdmissionPolicySpec: {
    checks: [unique('matchConditions', 'name'), unique('auditAnnotations', 'key', { blanks: true })],
  },
  AuditAnnotation: { checks: [wellFormed('key', auditKeyProblems, { blanks: true })] },
  ParamKind: { checks: [wellFormed('apiVersion', apiVersionProblems), wellFormed('kind', kindProblems)] },
  ValidatingAdmissionPolicyBindingSpec: {
    shownAs: ({ minor }, path) => (minor < 32 && path[0] === 'matchResources' ? ['matchResouces'] : path),
    checks: [
      unique('validationActions', '', { blanks: true }),
      clashes(
        'validationActions',
        (spec) => ['Deny', 'Warn'].every((action) => spec.list('validationActions').includes(action)),
        invalidBecause(
          'must not contain both Deny and Warn (repeating the same validation failure information in the API response and headers serves no purpose)',
        ),
      ),
    ],
  },
  ValidatingAdmissionPolicyStatus: CONDITIONS,
  MutatingAdmissionPolicySpec: { defaults: (spec) => fill(spec, { failurePolicy: 'Fail' }) },
  ParamRef: {
    checks: [
      excludes('name', has('name', 'selector'), forbidden('name and selector are mutually exclusive')),
      excludes('selector', has('name'), forbidden('name and selector are mutually exclusive')),
    ],
  },
};
