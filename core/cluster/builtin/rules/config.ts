import { toBase64, toUtf8 } from '../../../value/bytes.ts';
import { listIn, mapIn } from '../../../value/nested.ts';
import { getKey, type ValueMap } from '../../../value/value.ts';
import { forbidden, invalid, required, type Site } from '../site.ts';
import { excludes, immutable, is, needs, refuse, strictlyImmutable, unique, when, withoutIndex } from './checks.ts';
import { assign, editEach, overlay } from './edits.ts';
import type { Check, RuleTable } from './rules.ts';

/** `stringData` is never stored: it is encoded into `data`, over what is there. */
function withStringDataEncoded(secret: ValueMap): ValueMap {
  const entries = Object.entries(mapIn(secret, 'stringData') ?? {});
  if (entries.length === 0) return secret;
  const encoded = Object.fromEntries(entries.map(([key, text]) => [key, toBase64(toUtf8(`${text}`))]));
  return assign(secret, { data: overlay(secret.data, encoded), stringData: undefined });
}

function frozenOnceImmutable(strict: string, ...others: string[]): Check {
  const wording = forbidden('field is immutable when `immutable` is set');
  const frozen = ['immutable', ...others].map((field) => immutable(field, wording));
  return when((site) => site.getOld('immutable') === true, ...frozen, strictlyImmutable(strict, wording));
}

/** A type of Secret needs these keys, or with `any`, one of them. */
function needsKeys(type: string, keys: string[], any = false): Check {
  return when(is('type', type), (secret) => {
    const lost = keys.filter((key) => secret.get(['data', key]) === undefined);
    if (any && lost.length < keys.length) return;
    for (const key of lost) secret.complain('required', ['data', key], required(), { shown: [`data[${key}]`] });
  });
}

function keysAreNotInBoth(map: Site): void {
  for (const key of Object.keys(map.at('data').value)) {
    if (getKey(map.at('binaryData').value, key) === undefined) continue;
    const details = { related: [['binaryData', key]], shown: [`data[${key}]`] };
    map.complain('duplicate-value', ['data', key], invalid(key, 'duplicate of key present in binaryData'), details);
  }
}

function scopesDiffer({ write }: Site): boolean {
  const [before, after] = [write.old, write.object].map((quota) =>
    JSON.stringify([...new Set(listIn(quota, 'spec', 'scopes'))].sort()),
  );
  return before !== after;
}

export const CONFIG_RULES: RuleTable = {
  ConfigMap: { checks: [keysAreNotInBoth], updateChecks: [frozenOnceImmutable('binaryData', 'data')] },
  Secret: {
    defaults: withStringDataEncoded,
    checks: [
      needsKeys('kubernetes.io/tls', ['tls.crt', 'tls.key']),
      needsKeys('kubernetes.io/basic-auth', ['username', 'password'], true),
      needsKeys('kubernetes.io/ssh-auth', ['ssh-privatekey']),
      needsKeys('kubernetes.io/dockercfg', ['.dockercfg']),
      needsKeys('kubernetes.io/dockerconfigjson', ['.dockerconfigjson']),
    ],
    updateChecks: [immutable('type'), frozenOnceImmutable('data')],
  },
  ServiceAccount: {
    prepare: ({ object }) => editEach(object, 'secrets', ({ name }): ValueMap => (name ? { name } : {})),
  },
  LimitRangeSpec: { checks: [unique('limits', 'type')] },
  ScopedResourceSelectorRequirement: {
    checks: [
      withoutIndex(
        when(
          is('operator', 'In', 'NotIn'),
          needs('values', required("must be at least one value when `operator` is 'In' or 'NotIn' for scope selector")),
        ),
      ),
    ],
  },
  LimitRangeItem: {
    checks: [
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
        excludes(field, 'type', forbidden("may not be specified when `type` is 'Pod'"), is('type', 'Pod')),
      ),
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
};
