import { invalid, required } from '../site.ts';
import { atMostOne, excludes, spellsEmpty, unique } from './checks.ts';
import { CONDITIONS } from './meta.ts';
import type { Check, RuleTable, StructRules } from './rules.ts';

export const uniqueVersions = (list: string): Check =>
  unique(list, '', { wording: (version) => invalid(version, 'duplicate version') });

const CONFIGURATION: StructRules = { checks: [unique('webhooks', 'name')], raisesGeneration: spellsEmpty('webhooks') };
const WEBHOOK: StructRules = {
  checks: [unique('matchConditions', 'name'), uniqueVersions('admissionReviewVersions')],
};
export const CLIENT_CONFIG: StructRules = {
  checks: [atMostOne(['url', 'service'], required('exactly one of url or service is required'))],
};

export const ADMISSION_RULES: RuleTable = {
  MutatingWebhookConfiguration: CONFIGURATION,
  ValidatingWebhookConfiguration: CONFIGURATION,
  MutatingWebhook: WEBHOOK,
  ValidatingWebhook: WEBHOOK,
  'admissionregistration.v1.WebhookClientConfig': CLIENT_CONFIG,
  ValidatingAdmissionPolicySpec: { checks: [unique('matchConditions', 'name'), unique('auditAnnotations', 'key')] },
  ValidatingAdmissionPolicyBindingSpec: { checks: [unique('validationActions', '')] },
  ValidatingAdmissionPolicyStatus: CONDITIONS,
  NamedRuleWithOperations: { checks: [unique('resourceNames', '')] },
  ParamRef: { checks: [excludes('name', 'selector', 'Forbidden: name and selector are mutually exclusive')] },
};
