import { forbidden, invalid, required, type Site } from '../site.ts';
import { clashes, exceeds, excludes, is, needs, unless, wellFormed, when } from './checks.ts';
import { CONDITIONS } from './meta.ts';
import type { RuleTable } from './rules.ts';

const SUBJECTS = { user: 'User', group: 'Group', serviceAccount: 'ServiceAccount' };

function subjectMatchesKind(subject: Site): void {
  for (const [field, kind] of Object.entries(SUBJECTS)) {
    const details = { related: ['kind'] };
    if (subject.get('kind') === kind && !subject.has(field))
      subject.complain('required', field, required(`${field} is required when subject kind is '${kind}'`), details);
    else if (subject.get('kind') !== kind && subject.has(field))
      subject.complain('one-of', field, forbidden(`${field} is forbidden when subject kind is not '${kind}'`), details);
  }
}

/** Follows pkg/apis/flowcontrol/validation. */
export const FLOW_CONTROL_RULES: RuleTable = {
  PriorityLevelConfigurationSpec: {
    ignores: unless({ limited: is('type', 'Limited'), exempt: is('type', 'Exempt') }),
    checks: [
      clashes(
        'type',
        (spec) => (spec.get('type') === 'Exempt') !== (spec.root.get('metadata.name') === 'exempt'),
        (type, { minor }) =>
          invalid(
            type,
            minor < 34
              ? "type must be 'Exempt' if and only if name is 'exempt'"
              : "must be 'Exempt' if and only if `name` is 'exempt'",
          ),
      ),
      when(is('type', 'Limited'), needs('limited', required('must not be empty when type is Limited'))),
      excludes('limited', is('type', 'Exempt'), forbidden('must be nil if the type is not Limited')),
      excludes('exempt', is('type', 'Limited'), forbidden('must be nil if the type is Limited')),
    ],
  },
  LimitResponse: {
    ignores: unless({ queuing: is('type', 'Queue') }),
    checks: [
      when(
        is('type', 'Queue'),
        needs('queuing', required('must not be empty if limited.limitResponse.type is Limited')),
      ),
      excludes('queuing', is('type', 'Reject'), forbidden('must be nil if limited.limitResponse.type is not Limited')),
    ],
  },
  QueuingConfiguration: {
    checks: [
      clashes('handSize', exceeds('handSize', 'queues'), (size, queuing) =>
        invalid(size, `should not be greater than queues (${queuing.get('queues')})`),
      ),
      clashes(
        'handSize',
        (queuing) =>
          !exceeds('handSize', 'queues')(queuing) &&
          Math.ceil(Math.log2(queuing.number('queues')) * queuing.number('handSize')) > 60,
        (size, queuing) =>
          invalid(
            size,
            `required entropy bits of deckSize ${queuing.get('queues')} and handSize ${size} should not be greater than 60`,
          ),
      ),
    ],
  },
  FlowSchemaStatus: CONDITIONS,
  PriorityLevelConfigurationStatus: CONDITIONS,
  'flowcontrol.v1.Subject': {
    ignores: (subject, field) =>
      Object.entries(SUBJECTS).some(([member, kind]) => member === field && subject.get('kind') !== kind),
    checks: [when(is('kind', ...Object.values(SUBJECTS)), subjectMatchesKind)],
  },
  NonResourcePolicyRule: {
    checks: [
      needs('nonResourceURLs', required('nonResourceURLs must contain at least one value')),
      wellFormed('nonResourceURLs', (url) => [
        url !== '*' && (url ? !url.startsWith('/') && 'must start with slash' : 'must not be empty'),
      ]),
    ],
  },
};
