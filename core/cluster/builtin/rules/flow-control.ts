import { getIn, withIn } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { forbidden, invalid, required, type Site } from '../site.ts';
import {
  all,
  before,
  between,
  clashes,
  exceeds,
  excludes,
  invalidBecause,
  is,
  isNot,
  needs,
  refuse,
  unless,
  wellFormed,
  when,
} from './checks.ts';
import { assign, fill, overlay, read } from './edits.ts';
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

const SHARES = 'spec.limited.nominalConcurrencyShares';
/** `v1beta3` cannot tell zero shares from none, so it marks a zero that is meant with this annotation. */
const KEEPS_ZERO = ['metadata', 'annotations', 'flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares'];
const isBeta = (apiVersion: Value | undefined): boolean => `${apiVersion}`.endsWith('/v1beta3');

function withBetaShares(level: ValueMap, sent: ValueMap): ValueMap {
  if (!isBeta(level.apiVersion) || !read(level, 'spec.limited') || read(sent, SHARES)) return level;
  return assign(level, { [SHARES]: getIn(level, KEEPS_ZERO) === undefined ? 30 : 0 });
}

function convertLevel(level: ValueMap, apiVersion?: string): ValueMap {
  const converted = read(level, 'spec.limited') ? fill(level, { [SHARES]: 0 }) : level;
  if (isBeta(apiVersion)) return read(converted, SHARES) === 0 ? withIn(converted, KEEPS_ZERO, '') : converted;
  const unmarked = withIn(converted, KEEPS_ZERO, undefined);
  return assign(unmarked, { 'metadata.annotations': overlay(read(unmarked, 'metadata.annotations')) });
}

/** Follows pkg/apis/flowcontrol: its validation, and the defaults and conversions of `v1beta3`. */
export const FLOW_CONTROL_RULES: RuleTable = {
  FlowSchema: {
    convertFrom: (schema) => fill(schema, { 'spec.matchingPrecedence': 0 }),
    checks: [
      clashes(
        'spec.matchingPrecedence',
        all(is('spec.matchingPrecedence', 1), isNot('metadata.name', 'exempt')),
        invalidBecause("only the schema named 'exempt' may have matchingPrecedence 1"),
      ),
    ],
  },
  PriorityLevelConfiguration: { defaults: withBetaShares, convertFrom: convertLevel },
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
  LimitedPriorityLevelConfiguration: {
    defaultsToZero: ['lendablePercent'],
    checks: [
      when(
        all(before(30), is('nominalConcurrencyShares', 0)),
        refuse('out-of-range', 'nominalConcurrencyShares', invalidBecause('must be positive')),
      ),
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
  ExemptPriorityLevelConfiguration: {
    defaultsToZero: ['lendablePercent', 'nominalConcurrencyShares'],
    checks: [
      between('nominalConcurrencyShares', 0, Infinity, 'must be a non-negative integer'),
      between('lendablePercent', 0, 100),
    ],
  },
  QueuingConfiguration: {
    checks: [
      ...['queueLengthLimit', 'queues', 'handSize'].map((field) => between(field, 1, Infinity, 'must be positive')),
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
