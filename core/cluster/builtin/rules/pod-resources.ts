import { mapIn } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { amountOf, formatQuantity, parseQuantity, type Quantity } from '../quantity.ts';
import { assign, editEach, overlay, read, structsAt } from './edits.ts';

const COMPUTE = ['cpu', 'memory'];
const NOTHING: Quantity = { nanos: 0n, style: 'decimal' };

/** In a Pod, but not in a template, a limit without a request is the request too. */
export function withRequestsFromLimits(spec: ValueMap): ValueMap {
  const request = (container: ValueMap): ValueMap =>
    assign(container, {
      'resources.requests': overlay(read(container, 'resources.limits'), read(container, 'resources.requests')),
    });
  const result = editEach(editEach(spec, 'containers', request), 'initContainers', request);
  if (!spec.resources) return result;
  const given = (part: string): ValueMap | undefined => mapIn(spec, 'resources', part);
  const isHuge = (name: string): boolean => name.startsWith('hugepages-');
  const sizes = Object.entries(containerTotals(result, 'limits')).filter(
    ([name]) => isHuge(name) && !given('requests')?.[name],
  );
  const limits = overlay(given('limits') || given('requests') ? Object.fromEntries(sizes) : undefined, given('limits'));
  if (!limits) return result;
  const limited = Object.entries(limits).filter(([name]) => COMPUTE.includes(name) || isHuge(name));
  const summed = Object.entries(containerTotals(result, 'requests')).filter(([name]) => COMPUTE.includes(name));
  const requests = overlay(Object.fromEntries([...limited, ...summed]), given('requests'));
  return assign(result, { 'resources.limits': limits, 'resources.requests': requests });
}

/** The most that the containers need at one time: sidecars run beside all that start after them. */
function containerTotals(spec: ValueMap, part: 'requests' | 'limits'): ValueMap {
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

export function qosClassOf(spec: Value | undefined): string {
  const amount = (holder: Value | undefined, part: string, name: string): bigint => {
    const nanos = amountOf(read(holder, `resources.${part}.${name}`)) ?? 0n;
    return nanos > 0n ? nanos : 0n;
  };
  const holders = read(spec, 'resources')
    ? [spec]
    : [...structsAt(spec, 'containers'), ...structsAt(spec, 'initContainers')];
  const total = (part: string, name: string): bigint =>
    holders.reduce<bigint>((sum, holder) => sum + amount(holder, part, name), 0n);
  if (COMPUTE.every((name) => !total('requests', name) && !total('limits', name))) return 'BestEffort';
  const guaranteed = (name: string): boolean =>
    holders.every((holder) => amount(holder, 'limits', name)) && total('requests', name) === total('limits', name);
  return COMPUTE.every(guaranteed) ? 'Guaranteed' : 'Burstable';
}
