import { toGoJson } from '../../../value/json.ts';
import { listIn, mapIn, stringIn } from '../../../value/nested.ts';
import { getKey, type Value, type ValueMap } from '../../../value/value.ts';
import { amountOf, formatQuantity, parseQuantity, type Quantity } from '../quantity.ts';
import { forbidden, type Site } from '../site.ts';
import { changed, has, immutable, immutableExcept, refuse, sameMeaning, unique, when } from './checks.ts';
import { assign, editEach, fill, overlay, read, structsAt } from './edits.ts';
import type { Preparation, RuleTable } from './rules.ts';

const COMPUTE = ['cpu', 'memory'];
const NOTHING: Quantity = { nanos: 0n, style: 'decimal' };

/** In a Pod, but not in a template, a limit without a request is the request too. */
function withRequestsFromLimits(spec: ValueMap): ValueMap {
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

function qosClassOf(spec: Value | undefined): string {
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

function withPodDefaults(pod: ValueMap): ValueMap {
  let spec = fill(withRequestsFromLimits(mapIn(pod, 'spec') ?? {}), { enableServiceLinks: true });
  if (Number(spec.terminationGracePeriodSeconds) < 0) spec = assign(spec, { terminationGracePeriodSeconds: 1 });
  const onHost = (container: ValueMap): ValueMap =>
    editEach(container, 'ports', (port) => fill(port, { hostPort: port.containerPort || undefined }));
  if (spec.hostNetwork) spec = editEach(editEach(spec, 'containers', onHost), 'initContainers', onHost);
  return assign(pod, { spec });
}

/** `podIP` is the first of `podIPs`. Where they disagree, the older field wins. */
function withPodIpAlias(status: ValueMap): ValueMap {
  const first = stringIn(status, 'podIPs', 0, 'ip');
  if (status.podIP && status.podIP !== first) return assign(status, { podIPs: [{ ip: status.podIP }] });
  return assign(status, { podIP: first || undefined });
}

/** On a create, the pod's own values of the keys named in `matchLabelKeys` join the selector. */
function withLabelKeysMerged(pod: ValueMap): ValueMap {
  const labels = mapIn(pod, 'metadata', 'labels') ?? {};
  const merge = (term: ValueMap): ValueMap => {
    const added = Object.entries({ matchLabelKeys: 'In', mismatchLabelKeys: 'NotIn' }).flatMap(([field, operator]) =>
      (listIn(term, field) ?? []).flatMap((key) => {
        const value = getKey(labels, `${key}`);
        return value === undefined ? [] : [{ key, operator, values: [value] }];
      }),
    );
    if (!term.labelSelector || added.length === 0) return term;
    return assign(term, {
      'labelSelector.matchExpressions': [...structsAt(term, 'labelSelector.matchExpressions'), ...added],
    });
  };
  let result = editEach(pod, 'spec.topologySpreadConstraints', merge);
  for (const affinity of ['spec.affinity.podAffinity', 'spec.affinity.podAntiAffinity']) {
    result = editEach(result, `${affinity}.requiredDuringSchedulingIgnoredDuringExecution`, merge);
    result = editEach(result, `${affinity}.preferredDuringSchedulingIgnoredDuringExecution`, (weighted) =>
      assign(weighted, { podAffinityTerm: merge(mapIn(weighted, 'podAffinityTerm') ?? {}) }),
    );
  }
  return result;
}

/** On a create, a container's old AppArmor annotation is copied to its field, unless the pod's profile says the same. */
function withAppArmorFromAnnotations(pod: ValueMap): ValueMap {
  const copy = (container: ValueMap): ValueMap => {
    const text =
      stringIn(pod, 'metadata', 'annotations', `container.apparmor.security.beta.kubernetes.io/${container.name}`) ??
      '';
    const local = /^localhost\/(.+)/.exec(text)?.[1];
    const type = text === 'runtime/default' ? 'RuntimeDefault' : text === 'unconfined' && 'Unconfined';
    const profile: Value | undefined = local
      ? { type: 'Localhost', localhostProfile: local }
      : type
        ? { type }
        : undefined;
    if (sameMeaning(profile, read(pod, 'spec.securityContext.appArmorProfile'))) return container;
    return fill(container, { 'securityContext.appArmorProfile': profile });
  };
  return read(pod, 'spec.os.name') === 'windows'
    ? pod
    : editEach(editEach(pod, 'spec.containers', copy), 'spec.initContainers', copy);
}

function preparePod({ object, sent, old, time }: Preparation): ValueMap {
  if (old) return object;
  const gated = {
    type: 'PodScheduled',
    status: 'False',
    reason: 'SchedulingGated',
    message: 'Scheduling is blocked due to non-empty scheduling gates',
    lastProbeTime: null,
    lastTransitionTime: time,
  };
  return assign(withAppArmorFromAnnotations(withLabelKeysMerged(object)), {
    status: { phase: 'Pending', qosClass: read(sent, 'status.qosClass') ?? qosClassOf(object.spec) },
    'status.conditions': read(object, 'spec.schedulingGates') && [gated],
  });
}

/** Old clients leave these out, so the stored values stay. */
function preparePodStatus({ object, old }: Preparation): ValueMap {
  const stored = structsAt(old, 'status.conditions');
  const kept = fill(object, {
    'status.qosClass': read(old, 'status.qosClass'),
    'status.observedGeneration': read(old, 'status.observedGeneration'),
  });
  const seen = new Map<Value | undefined, number>();
  return editEach(kept, 'status.conditions', (condition) => {
    const earlier = seen.get(condition.type) ?? 0;
    seen.set(condition.type, earlier + 1);
    return fill(condition, {
      observedGeneration: stored.filter(({ type }) => type === condition.type)[earlier]?.observedGeneration,
    });
  });
}

const FROZEN_SPEC = forbidden(
  'pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)',
);
const CONTAINER_LISTS = ['containers', 'initContainers'];

function checkPodUpdate(pod: Site): void {
  const resized = CONTAINER_LISTS.find(
    (list) => structsAt(pod.write.old, `spec.${list}`).length !== pod.items(`spec.${list}`).length,
  );
  if (resized) {
    pod.complain('immutable', `spec.${resized}`, forbidden('pod updates may not add or remove containers'));
    return;
  }
  const timeless = (toleration: ValueMap): string => toGoJson(assign(toleration, { tolerationSeconds: undefined }));
  const tolerations = new Set(structsAt(pod.value, 'spec.tolerations').map(timeless));
  if (!structsAt(pod.write.old, 'spec.tolerations').every((old) => tolerations.has(timeless(old))))
    pod.complain(
      'immutable',
      'spec.tolerations',
      forbidden('existing toleration can not be modified except its tolerationSeconds'),
    );
  const gates = new Set(structsAt(pod.write.old, 'spec.schedulingGates').map(({ name }) => name));
  for (const gate of pod.items('spec.schedulingGates').filter(({ value }) => !gates.has(value.name)))
    gate.complain(
      'immutable',
      'name',
      forbidden(`only deletion is allowed, but found new scheduling gate '${gate.get('name')}'`),
    );
  const mutable = [
    'activeDeadlineSeconds',
    'tolerations',
    'schedulingGates',
    ...(gates.size > 0 ? ['nodeSelector', 'affinity'] : []),
  ];
  const imageless = (object: Value | undefined, list: string): Value =>
    structsAt(object, `spec.${list}`).map((container) => assign(container, { image: undefined }));
  const sameButImages = CONTAINER_LISTS.filter((list) =>
    sameMeaning(imageless(pod.value, list), imageless(pod.write.old, list)),
  );
  const podAffinityChanged = ['podAffinity', 'podAntiAffinity'].some((part) => changed(`spec.affinity.${part}`)(pod));
  immutableExcept(
    'spec',
    [...mutable.filter((key) => key !== 'affinity' || !podAffinityChanged), ...sameButImages],
    FROZEN_SPEC,
  )(pod);
}

export const POD_RULES: RuleTable = {
  Pod: {
    defaults: withPodDefaults,
    prepare: preparePod,
    prepareStatus: preparePodStatus,
    checks: [
      when(
        (pod) => !pod.write.old && has('spec.ephemeralContainers')(pod),
        refuse('other', 'spec.ephemeralContainers', forbidden('cannot be set on create')),
      ),
    ],
    updateChecks: [checkPodUpdate],
    statusChecks: [immutable('status.qosClass'), unique('status.resourceClaimStatuses', 'name')],
  },
  PodStatus: { defaults: withPodIpAlias },
  ContainerStatus: { shownAs: () => undefined },
};
