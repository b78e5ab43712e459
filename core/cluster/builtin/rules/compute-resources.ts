import { mapIn } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { formatProblems } from '../../formats.ts';
import { amountOf, formatQuantity, parseQuantity, type Quantity, sameAmount } from '../quantity.ts';
import { forbidden, invalid, required, type Site, stepsOf, unsupported } from '../site.ts';
import { not, refuse, when } from './checks.ts';
import { overlay, structsAt } from './edits.ts';
import type { Check, RuleTable, Test } from './rules.ts';

// Requests and limits. These follow `validateResourceRequirements` and `validatePodResources` in core's validation.go.

export const COMPUTE = ['cpu', 'memory'];
const NOTHING: Quantity = { nanos: 0n, style: 'decimal' };
/** Counted in whole numbers by a quota. */
const COUNTED =
  /^(pods|resourcequotas|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|secrets|configmaps|persistentvolumeclaims)$/;
const STANDARD = /^((requests\.|limits\.)?(cpu|memory|ephemeral-storage)|(requests\.)?(storage|hugepages-.*))$/;

export const isHuge = (name: string): boolean => name.startsWith('hugepages-');
const isNative = (name: string): boolean => !name.includes('/') || name.includes('kubernetes.io/');
const isExtended = (name: string): boolean =>
  !isNative(name) && !name.startsWith('requests.') && formatProblems('qualifiedName', `requests.${name}`).length === 0;

export function resourceNameProblems(name: string): string[] {
  const problems = formatProblems('qualifiedName', name);
  const isKnown = problems.length > 0 || name.includes('/') || STANDARD.test(name) || COUNTED.test(name);
  return isKnown ? problems : ['must be a standard resource type or fully qualified'];
}

export function containerResourceProblems(name: string): (string | false)[] {
  return [
    ...resourceNameProblems(name),
    !name.includes('/') &&
      !/^(cpu|memory|ephemeral-storage|hugepages-.*)$/.test(name) &&
      'must be a standard resource for containers',
    !isNative(name) && !isExtended(name) && "doesn't follow extended resource name standard",
  ];
}

/** Before 1.34 the server prints the name of a resource without quotes. */
export function invalidName({ minor }: Site, name: string, problem: string): string {
  return minor < 34 ? `Invalid value: ${name}: ${problem}` : invalid(name, problem);
}

/** Checks the keys of a map of amounts. */
export function resourceNames(path: string, problems: (name: string) => (string | false)[], shown = path): Check {
  return (site) => {
    for (const name of Object.keys(site.at(path).value))
      for (const problem of problems(name))
        if (problem)
          site.complain('malformed-key', [...stepsOf(path), name], invalidName(site, name, problem), {
            shown: [shown, `[${name}]`],
          });
  };
}

/** Devices and objects come whole, and huge pages by the page. */
export function wholeAmounts(path: string): Check {
  return (site) => {
    for (const [name, value] of Object.entries(site.at(path).value)) {
      const complain = (detail: string): void =>
        site.complain('out-of-range', [path, name], invalid(value, detail), { shown: [path, `[${name}]`] });
      const amount = amountOf(value) ?? 0n;
      if ((COUNTED.test(name) || isExtended(name)) && amount % 10n ** 9n !== 0n) complain('must be an integer');
      const page = isHuge(name) && /^(limits|requests)$/.test(path) && amountOf(name.slice('hugepages-'.length));
      if (page && amount % page !== 0n) complain(`${value} is not positive integer multiple of ${name}`);
    }
  };
}

function requestsFitLimits(resources: Site): void {
  for (const [name, request] of Object.entries(resources.at('requests').value)) {
    const limit = resources.get(['limits', name]);
    const exact = !isNative(name) || isHuge(name);
    if (limit === undefined) {
      const details = { related: [['requests', name]], shown: 'limits' };
      if (exact)
        resources.complain(
          'required',
          ['limits', name],
          required('Limit must be set for non overcommitable resources'),
          details,
        );
    } else if (exact ? !sameAmount(request, limit) : isMore(request, limit)) {
      const complaint = invalid(request, `must be ${exact ? '' : 'less than or '}equal to ${name} limit of ${limit}`);
      resources.complain('mismatch', ['requests', name], complaint, { related: [['limits', name]], shown: 'requests' });
    }
  }
}

export function isMore(left: Value | undefined, right: Value | undefined): boolean {
  return left !== undefined && right !== undefined && (amountOf(left) ?? 0n) > (amountOf(right) ?? 0n);
}

function hasOnlyHugePages(resources: Site): boolean {
  const names = Object.keys({ ...resources.at('limits').value, ...resources.at('requests').value });
  return names.some(isHuge) && !names.some((name) => COMPUTE.includes(name));
}

const isPodLevel: Test = ({ location }) => location.at(-2) === 'spec';

function podResourceNames(resources: Site): void {
  for (const part of ['limits', 'requests'])
    for (const name of Object.keys(resources.at(part).value))
      if (resourceNameProblems(name).length === 0 && !COMPUTE.includes(name) && !isHuge(name))
        resources.complain('not-allowed', [part, name], unsupported(name, ['cpu', 'hugepages-', 'memory']), {
          shown: [part, `[${name}]`],
        });
}

/** A pod's own resources hold those of its containers. */
export function podResourcesHoldContainers(spec: Site): void {
  for (const part of ['requests', 'limits'] as const)
    for (const [name, total] of Object.entries(containerTotals(spec.value, part))) {
      const own = spec.get(['resources', part, name]);
      if (!isMore(total, own) || (part === 'limits' && !isHuge(name))) continue;
      spec.complain(
        'mismatch',
        ['resources', part, name],
        invalid(own, `must be greater than or equal to aggregate container ${part} of ${total}`),
        {
          related: ['containers'],
          shown: ['resources', part, `[${name}]`],
        },
      );
    }
  for (const [index, container] of spec.items('containers').entries())
    for (const [name, limit] of Object.entries(container.at('resources.limits').value)) {
      const own = spec.get(['resources', 'limits', name]);
      if (isMore(limit, own))
        spec.complain(
          'mismatch',
          ['containers', index, 'resources', 'limits', name],
          invalid(limit, `must be less than or equal to pod limits of ${own}`),
          {
            related: [['resources', 'limits', name]],
            shown: ['resources', 'containers', index, `[${name}]`, 'limits'],
          },
        );
    }
}

/** The most that the containers need at one time: sidecars run beside all that start after them. */
export function containerTotals(spec: ValueMap, part: 'requests' | 'limits'): ValueMap {
  const [containers, starters] = [structsAt(spec, 'containers'), structsAt(spec, 'initContainers')];
  const amounts = (container: ValueMap): ValueMap => mapIn(container, 'resources', part) ?? {};
  const names = Object.keys(overlay(...[...containers, ...starters].map(amounts)) ?? {});
  const total = (name: string): string => {
    const plus = (sum: Quantity, container: ValueMap): Quantity => add(sum, amounts(container)[name]);
    let [running, sidecars, peak] = [containers.reduce(plus, NOTHING), NOTHING, NOTHING];
    for (const starter of starters) {
      const starting = plus(sidecars, starter);
      if (starter.restartPolicy === 'Always') [running, sidecars] = [plus(running, starter), starting];
      if (starting.nanos > peak.nanos) peak = starting;
    }
    return formatQuantity(peak.nanos > running.nanos ? peak : running);
  };
  return Object.fromEntries(names.map((name) => [name, total(name)]));
}

function add(sum: Quantity, value: Value | undefined): Quantity {
  const term = parseQuantity(value);
  if (typeof term === 'string') return sum;
  return sum.nanos === 0n ? term : { nanos: sum.nanos + term.nanos, style: sum.style };
}

export const COMPUTE_RULES: RuleTable = {
  ResourceRequirements: {
    checks: [
      ...['limits', 'requests'].flatMap((part) => [
        when(not(isPodLevel), resourceNames(part, containerResourceProblems)),
        when(isPodLevel, resourceNames(part, resourceNameProblems)),
        wholeAmounts(part),
      ]),
      when(isPodLevel, podResourceNames),
      requestsFitLimits,
      when(hasOnlyHugePages, refuse('required', '', forbidden('HugePages require cpu or memory'))),
    ],
  },
};
