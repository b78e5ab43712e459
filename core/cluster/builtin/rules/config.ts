import { fromBase64, fromUtf8, toBase64, toUtf8 } from '../../../value/bytes.ts';
import { mapIn, stringIn } from '../../../value/nested.ts';
import type { ValueMap } from '../../../value/value.ts';
import { areLongerThan } from '../../formats.ts';
import { tooLong } from '../../refusal.ts';
import { forbidden, invalid, required, type Site } from '../site.ts';
import { immutable, is, strictlyImmutable, when } from './checks.ts';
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

/** A type of Secret needs these keys, or with `any`, one of them. Only an SSH key may not be empty. */
function needsKeys(type: string, keys: string[], any = false): Check {
  return when(is('type', type), (secret) => {
    const isLost = (key: string): boolean =>
      type.endsWith('ssh-auth') ? !secret.has(['data', key]) : !Object.hasOwn(secret.at('data').value, key);
    const lost = keys.filter(isLost);
    if (any && lost.length < keys.length) return;
    for (const key of lost) secret.complain('required', ['data', key], required(), { shown: [`data[${key}]`] });
  });
}

function keysAreNotInBoth(map: Site): void {
  for (const key of Object.keys(map.at('binaryData').value)) {
    if (!Object.hasOwn(map.at('data').value, key)) continue;
    const details = { related: [['binaryData', key]], shown: [`data[${key}]`] };
    map.complain('duplicate-value', ['data', key], invalid(key, 'duplicate of key present in binaryData'), details);
  }
}

const MAX_DATA_BYTES = 1024 * 1024;

/** Only the values count, and those in base64 as they are once decoded. */
function dataFits(texts: string | undefined, encoded: string, shown: string): Check {
  return (site) => {
    const valuesOf = (field: string): string[] => Object.values(site.at(field).value).map((value) => `${value ?? ''}`);
    const decoded = valuesOf(encoded).reduce(
      (sum, text) => sum + Math.floor((text.replace(/=+$/, '').length * 3) / 4),
      0,
    );
    if (areLongerThan(texts ? valuesOf(texts) : [], MAX_DATA_BYTES - decoded))
      site.complain('too-long', texts && site.has(texts) ? texts : encoded, tooLong(MAX_DATA_BYTES, site.minor), {
        shown,
      });
  };
}

/** The server's own words for bad JSON are those of Go's parser. */
function holdsJson(type: string, key: string): Check {
  return when(is('type', type), (secret) => {
    const encoded = stringIn(secret.get(['data', key]));
    const text = fromUtf8(fromBase64(encoded ?? '') ?? new Uint8Array()).trim();
    const problem = text
      ? /^[^{["\dtfn-]/.test(text) && `invalid character '${text[0]}' looking for beginning of value`
      : 'unexpected end of JSON input';
    if (encoded !== undefined && problem)
      secret.complain('malformed', ['data', key], invalid('<secret contents redacted>', problem), {
        shown: [`data[${key}]`],
      });
  });
}

const ACCOUNT_NAME = ['metadata', 'annotations', 'kubernetes.io/service-account.name'];

/** Follows `ValidateConfigMap` and `ValidateSecret` in core's validation.go. */
export const CONFIG_RULES: RuleTable = {
  ConfigMap: {
    asSpelled: (map) => assign(map, { data: overlay(map.data) }),
    checks: [keysAreNotInBoth, dataFits('data', 'binaryData', '[]')],
    updateChecks: [frozenOnceImmutable('binaryData', 'data')],
  },
  Secret: {
    defaults: withStringDataEncoded,
    asSpelled: (secret) => assign(secret, { stringData: undefined }),
    checks: [
      dataFits(undefined, 'data', 'data'),
      when(is('type', 'kubernetes.io/service-account-token'), (secret) => {
        if (!secret.has(ACCOUNT_NAME))
          secret.complain('required', ACCOUNT_NAME, required(), {
            shown: [`metadata.annotations[${ACCOUNT_NAME[2]}]`],
          });
      }),
      holdsJson('kubernetes.io/dockercfg', '.dockercfg'),
      holdsJson('kubernetes.io/dockerconfigjson', '.dockerconfigjson'),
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
};
