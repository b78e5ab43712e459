import { toGoJson } from '../../../value/json.ts';
import { listIn, mapIn, stringIn } from '../../../value/nested.ts';
import { getKey, type Value, type ValueMap } from '../../../value/value.ts';
import { forbidden, type Site } from '../site.ts';
import { changed, has, immutable, immutableExcept, refuse, sameMeaning, unique, when } from './checks.ts';
import { assign, editEach, fill, read, structsAt } from './edits.ts';
import { qosClassOf, withRequestsFromLimits } from './pod-resources.ts';
import type { Preparation, RuleTable } from './rules.ts';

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
  PodStatus: { defaults: withPodIpAlias, gated: ['extendedResourceClaimStatus'] },
  ContainerStatus: { gated: ['allocatedResourcesStatus'], shownAs: () => undefined },
};
