import { listIn, mapIn } from '../../../value/nested.ts';
import type { Value } from '../../../value/value.ts';
import { formatProblems } from '../../formats.ts';
import { amountOf } from '../quantity.ts';
import { forbidden, invalid, required, type Site } from '../site.ts';
import {
  all,
  clashes,
  excludes,
  immutable,
  invalidBecause,
  is,
  isNot,
  needs,
  refuse,
  unique,
  wellFormed,
  when,
  withoutIndex,
} from './checks.ts';
import {
  containerResourceProblems,
  isMore,
  resourceNameProblems,
  resourceNames,
  wholeAmounts,
} from './compute-resources.ts';
import { assign, overlay } from './edits.ts';
import type { Check, RuleTable, Test } from './rules.ts';

// These follow `ValidateLimitRange` and `ValidateResourceQuota` in core's validation.go.

/** A lower amount, a higher one, which of them gets the complaint, and which it quotes. */
const ORDER = [
  ['min', 'max', 'min', 'min'],
  ['min', 'defaultRequest', 'defaultRequest', 'defaultRequest'],
  ['defaultRequest', 'max', 'defaultRequest', 'defaultRequest'],
  ['defaultRequest', 'default', 'defaultRequest', 'defaultRequest'],
  ['min', 'default', 'default', 'min'],
  ['default', 'max', 'default', 'max'],
] as const;
const PARTS = ['max', 'min', 'default', 'defaultRequest', 'maxLimitRequestRatio'];

function amountsAreInOrder(item: Site): void {
  for (const [low, high, at, quoted] of ORDER)
    for (const [name, amount] of Object.entries(item.at(low).value)) {
      const bound = item.get([high, name]);
      if (!isMore(amount, bound) || (item.get('type') === 'Pod' && at !== 'min')) continue;
      const words = (part: string): string =>
        part === 'defaultRequest'
          ? 'default request'
          : part === 'default' && low === 'defaultRequest'
            ? 'default limit'
            : part;
      const detail = `${words(low)} value ${amount} is greater than ${words(high)} value ${bound}`;
      item.complain('mismatch', [at, name], invalid(item.get([quoted, name]), detail), {
        related: [[at === low ? high : low, name]],
        shown: [at, `[${name}]`],
      });
    }
}

function ratiosAreInReach(item: Site): void {
  for (const [name, ratio] of Object.entries(item.at('maxLimitRequestRatio').value)) {
    const shown = ['maxLimitRequestRatio', `[${name}]`];
    if (isMore(1, ratio))
      item.complain('out-of-range', ['maxLimitRequestRatio', name], invalid(ratio, `ratio ${ratio} is less than 1`), {
        shown,
      });
    const widest = Number(amountOf(item.get(['max', name]))) / Number(amountOf(item.get(['min', name])));
    if (Number(amountOf(ratio)) / 1e9 > widest)
      item.complain(
        'mismatch',
        ['maxLimitRequestRatio', name],
        invalid(ratio, `ratio ${ratio} is greater than max/min = ${widest.toFixed(6).replace('Infinity', 'Inf')}`),
        {
          related: [
            ['max', name],
            ['min', name],
          ],
          shown,
        },
      );
  }
}

function quotaResourceProblems(name: string): (string | false)[] {
  return [
    ...resourceNameProblems(name),
    !name.includes('/') &&
      (name === 'storage' || resourceNameProblems(name).length > 0) &&
      'must be a standard resource for quota',
  ];
}

const FOR_PODS = /^(pods|(limits\.|requests\.)?(cpu|memory))$/;
const LIMITED_TO: Record<string, RegExp> = {
  BestEffort: /^pods$/,
  VolumeAttributesClass: /^(persistentvolumeclaims|requests\.storage)$/,
};
const NAMES_NO_VALUE = ['Terminating', 'NotTerminating', 'BestEffort', 'NotBestEffort', 'CrossNamespacePodAffinity'];

function scopesFit(path: string, scopesOf: (spec: Site) => readonly Value[], shown = path): Check[] {
  const isOutOfScope: Test = (spec) => {
    const limited = Object.keys(mapIn(spec.get('hard')) ?? {}).filter(
      (name) => !name.includes('/') && !quotaResourceProblems(name).some(Boolean),
    );
    const known = scopesOf(spec).filter((scope) =>
      [...NAMES_NO_VALUE, 'PriorityClass', spec.minor >= 33 && 'VolumeAttributesClass'].includes(`${scope}`),
    );
    return known.some((scope) => limited.some((name) => !(LIMITED_TO[`${scope}`] ?? FOR_PODS).test(name)));
  };
  const contradict: Test = (spec) =>
    ['Terminating', 'BestEffort'].some((it) => scopesOf(spec).includes(it) && scopesOf(spec).includes(`Not${it}`));
  return [
    clashes(path, isOutOfScope, invalidBecause('unsupported scope applied to resource'), shown),
    clashes(path, contradict, invalidBecause('conflicting scopes'), shown),
  ];
}

function scopesDiffer({ write }: Site): boolean {
  const [before, after] = [write.old, write.object].map((quota) =>
    JSON.stringify([...new Set(listIn(quota, 'spec', 'scopes'))].sort()),
  );
  return before !== after;
}

const quotaAmounts = (path: string): Check[] => [resourceNames(path, quotaResourceProblems), wholeAmounts(path)];

export const QUOTA_RULES: RuleTable = {
  LimitRangeSpec: { checks: [unique('limits', 'type', { blanks: true })] },
  LimitRangeItem: {
    checks: [
      wellFormed('type', (type) => [
        ...formatProblems('qualifiedName', type),
        !/\/|^(Pod|Container|PersistentVolumeClaim)$/.test(type) &&
          formatProblems('qualifiedName', type).length === 0 &&
          'must be a standard limit type or fully qualified',
      ]),
      (item) => {
        const problems = is('type', 'Pod', 'Container')(item) ? containerResourceProblems : resourceNameProblems;
        for (const part of PARTS)
          if (item.get('type') !== 'Pod' || !part.startsWith('default')) resourceNames(part, problems)(item);
      },
      when(
        (item) => item.get('type') === 'PersistentVolumeClaim' && !item.has('min.storage') && !item.has('max.storage'),
        refuse(
          'required',
          '',
          required('either minimum or maximum storage value is required, but neither was provided'),
          'limits',
        ),
      ),
      ...['default', 'defaultRequest'].map((field) =>
        excludes(field, is('type', 'Pod'), forbidden("may not be specified when `type` is 'Pod'")),
      ),
      amountsAreInOrder,
      ratiosAreInReach,
    ],
    asSpelled: (item) =>
      item.type === 'Container'
        ? assign(item, { default: overlay(item.default), defaultRequest: overlay(item.defaultRequest) })
        : item,
    defaults(item) {
      if (item.type !== 'Container') return item;
      const limits = overlay(item.max, item.default);
      return assign(item, { default: limits, defaultRequest: overlay(item.min, limits, item.defaultRequest) });
    },
  },
  ResourceQuota: { updateChecks: [when(scopesDiffer, immutable('spec.scopes'))] },
  ResourceQuotaSpec: {
    checks: [
      ...quotaAmounts('hard'),
      ...scopesFit('scopes', (spec) => spec.list('scopes')),
      ...scopesFit(
        'scopeSelector',
        (spec) => spec.items('scopeSelector.matchExpressions').map((it) => it.text('scopeName')),
        'scopeSelector.matchExpressions',
      ),
    ],
  },
  ResourceQuotaStatus: { checks: [...quotaAmounts('hard'), ...quotaAmounts('used')] },
  ScopedResourceSelectorRequirement: {
    checks: [
      withoutIndex(
        clashes(
          'operator',
          all(is('scopeName', ...NAMES_NO_VALUE), isNot('operator', 'Exists')),
          (operator, { minor }) =>
            invalid(
              operator,
              `must be '${minor < 31 ? 'Exist' : 'Exists'}' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity`,
            ),
        ),
      ),
      withoutIndex(
        when(
          is('operator', 'In', 'NotIn'),
          needs('values', required("must be at least one value when `operator` is 'In' or 'NotIn' for scope selector")),
        ),
      ),
      withoutIndex(
        excludes(
          'values',
          is('operator', 'Exists', 'DoesNotExist'),
          invalidBecause("must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector"),
        ),
      ),
    ],
  },
};
