import { isMap } from '../../../value/value.ts';
import { formatProblems, ipFamilyOf } from '../../formats.ts';
import { invalidBecause, type Problem, problemsOfPart, refuse, wellFormed, when } from './checks.ts';
import type { Check, Test } from './rules.ts';

// IP addresses and domain names, as kinds of several groups check them.

/** A domain, a slash and a path. A complaint about one of the two quotes it alone. */
export function domainPath(path: string): Check {
  const pattern = String.raw`[A-Za-z0-9/\-._~%!$&'()*+,;=:]+`;
  return wellFormed(path, (text) => {
    const [, domain, rest = ''] = /^([^/]+)\/(.+)/s.exec(text) ?? [];
    if (!domain) return ['must be a domain-prefixed path (such as "acme.io/foo")'];
    const words = `Invalid path (regex used for validation is '${pattern}')`;
    return [...problemsOfPart('subdomain', domain), !new RegExp(`^${pattern}$`).test(rest) && { part: rest, words }];
  });
}

/** An address that traffic can be sent to. */
export function specialIpProblems(ip: string): Problem[] {
  return [
    /^(0\.0\.0\.0|::)$/.test(ip) && `may not be unspecified (${ip})`,
    /^(127\.\d+\.\d+\.\d+|::1)$/.test(ip) && 'may not be in the loopback range (127.0.0.0/8, ::1/128)',
    /^169\.254\.\d+\.\d+$/.test(ip) && 'may not be in the link-local range (169.254.0.0/16, fe80::/10)',
  ];
}

/** A list holds one address or range, or one of each family. */
export function onePerFamily(path: string, familyOf: (text: string) => number | undefined, detail: string): Check {
  return when(
    (site) => {
      const families = site.list(path).map((item) => familyOf(`${isMap(item) ? item.ip : item}`));
      return (
        families.length > 2 || (families.length === 2 && (families[0] === families[1] || families.includes(undefined)))
      );
    },
    refuse('duplicate-value', path, invalidBecause(detail)),
  );
}

export const notAnAddress = (host: string): string | false =>
  ipFamilyOf(host) !== undefined && 'must be a DNS name, not an IP address';

/** With the gate on, a Service's name may start with a digit, which the probed format refuses. */
export function hasStrictName(path: string): Test {
  return (site) =>
    !site.write.cluster.isOn('RelaxedServiceNameValidation') || formatProblems('label', site.text(path)).length > 0;
}

/** The server joins what is wrong with such a name into one complaint. */
export function domainProblems(name: string, segments: number, detail: string): Problem[] {
  return [formatProblems('subdomain', name).join(',') || (name.split('.').length < segments && detail)];
}
