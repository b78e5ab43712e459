import { duplicate, forbidden, invalid, type Site } from '../site.ts';
import {
  all,
  before,
  clashes,
  excludes,
  given,
  has,
  invalidBecause,
  is,
  isNot,
  not,
  since,
  unless,
  wellFormed,
  when,
} from './checks.ts';
import type { Check, RuleTable } from './rules.ts';

// Where a pod may run. These follow `validateAffinity`, `validateTopologySpreadConstraints` and `ValidateTolerations`.

/** The first of two equal constraints gets the complaint. */
export function spreadConstraintsAreUnique(spec: Site): void {
  const last = new Map<string, Site>();
  for (const constraint of spec.items('topologySpreadConstraints')) {
    const pair = `{${constraint.text('topologyKey')}, ${constraint.text('whenUnsatisfiable')}}`;
    last
      .get(pair)
      ?.complain('duplicate-value', 'topologyKey', duplicate(pair), { shown: ['{topologyKey, whenUnsatisfiable}'] });
    last.set(pair, constraint);
  }
}

/** A key that the selector names twice is one that the pod's own label was merged in beside. */
function labelKeysAreNotSelected(term: Site): void {
  const keys = term.list('matchLabelKeys');
  const selected = new Set(Object.keys(term.at('labelSelector.matchLabels').value));
  for (const expression of term.items('labelSelector.matchExpressions')) {
    const key = expression.text('key');
    const index = keys.lastIndexOf(key);
    if (index >= 0 && selected.has(key))
      term.complain(
        'duplicate-value',
        ['matchLabelKeys', index],
        invalid(key, 'exists in both matchLabelKeys and labelSelector'),
        { related: ['labelSelector'], shown: [index] },
      );
    selected.add(key);
  }
}

const labelKeys = (field: string): Check[] => [
  excludes(field, not(given('labelSelector')), forbidden('must not be specified when labelSelector is not set')),
  when(given('labelSelector'), wellFormed(field, 'qualifiedName')),
];

export const SCHEDULING_RULES: RuleTable = {
  PodAffinityTerm: {
    checks: [
      ...labelKeys('matchLabelKeys'),
      ...labelKeys('mismatchLabelKeys'),
      labelKeysAreNotSelected,
      wellFormed('matchLabelKeys', (key, term) => [
        term.list('mismatchLabelKeys').includes(key) && 'exists in both matchLabelKeys and mismatchLabelKeys',
      ]),
    ],
  },
  TopologySpreadConstraint: {
    checks: [
      ...labelKeys('matchLabelKeys'),
      when(since(34), labelKeysAreNotSelected),
      when(
        before(34),
        wellFormed('matchLabelKeys', (key, constraint) => [
          (constraint.get(['labelSelector', 'matchLabels', key]) !== undefined ||
            constraint.items('labelSelector.matchExpressions').some(is('key', key))) &&
            'exists in both matchLabelKeys and labelSelector',
        ]),
      ),
      excludes('minDomains', isNot('whenUnsatisfiable', 'DoNotSchedule'), (count, constraint) =>
        invalid(
          count,
          `can only use minDomains if whenUnsatisfiable=DoNotSchedule, not ${constraint.text('whenUnsatisfiable')}`,
        ),
      ),
    ],
  },
  Toleration: {
    ignores: unless({ value: is('operator', 'Equal', undefined) }),
    checks: [
      clashes(
        'operator',
        all(not(has('key')), isNot('operator', 'Exists')),
        invalidBecause('operator must be Exists when `key` is empty, which means "match all values and all keys"', ''),
      ),
      clashes(
        'effect',
        all(given('tolerationSeconds'), isNot('effect', 'NoExecute')),
        invalidBecause("effect must be 'NoExecute' when `tolerationSeconds` is set", ''),
      ),
      excludes(
        'value',
        is('operator', 'Exists'),
        invalidBecause("value must be empty when `operator` is 'Exists'"),
        'operator',
      ),
    ],
  },
};
