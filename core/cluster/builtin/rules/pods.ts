import { goQuote } from '../../../value/go-format.ts';
import { listIn, mapIn, stringIn } from '../../../value/nested.ts';
import { getKey, type Value, type ValueMap } from '../../../value/value.ts';
import type { Cluster } from '../../cluster.ts';
import { formatProblems, ipFamilyOf } from '../../formats.ts';
import { isOnIn } from '../../gates.ts';
import { forbidden, invalid, type Site } from '../site.ts';
import { onePerFamily } from './addresses.ts';
import { all, before, excludes, has, is, isNew, refuse, sameMeaning, unique, wellFormed, when } from './checks.ts';
import { COMPUTE, containerTotals, invalidName, isHuge } from './compute-resources.ts';
import { containersOf } from './containers.ts';
import { assign, editEach, fill, overlay, read, structsAt } from './edits.ts';
import { APP_ARMOR_PREFIX, POD_STATUS_CHECKS, POD_UPDATE_CHECKS, qosClassOf } from './pod-updates.ts';
import type { Preparation, RuleTable } from './rules.ts';
import { VOLUME_SOURCE } from './volumes.ts';

/** In a Pod, but not in a template, a limit without a request is the request too. */
function withRequestsFromLimits(spec: ValueMap, minor: number): ValueMap {
  const request = (container: ValueMap): ValueMap =>
    assign(container, {
      'resources.requests': overlay(read(container, 'resources.limits'), read(container, 'resources.requests')),
    });
  const result = editEach(editEach(spec, 'containers', request), 'initContainers', request);
  if (!spec.resources || !isOnIn(minor, 'PodLevelResources')) return result;
  const given = (part: string): ValueMap | undefined => mapIn(spec, 'resources', part);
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

function withPodDefaults(pod: ValueMap, _sent: ValueMap, minor: number): ValueMap {
  let spec = fill(withRequestsFromLimits(mapIn(pod, 'spec') ?? {}, minor), { enableServiceLinks: true });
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
function withLabelKeysMerged(pod: ValueMap, cluster: Cluster): ValueMap {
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
  const mergesSpread = cluster.isOn('MatchLabelKeysInPodTopologySpreadSelectorMerge');
  let result = mergesSpread ? editEach(pod, 'spec.topologySpreadConstraints', merge) : pod;
  for (const affinity of ['spec.affinity.podAffinity', 'spec.affinity.podAntiAffinity']) {
    result = editEach(result, `${affinity}.requiredDuringSchedulingIgnoredDuringExecution`, merge);
    result = editEach(result, `${affinity}.preferredDuringSchedulingIgnoredDuringExecution`, (weighted) =>
      assign(weighted, { podAffinityTerm: merge(mapIn(weighted, 'podAffinityTerm') ?? {}) }),
    );
  }
  return result;
}

const APP_ARMOR_WORDS: Record<string, string> = { RuntimeDefault: 'runtime/default', Unconfined: 'unconfined' };

/** Follows `applyAppArmorVersionSkew`: a container's old annotation is copied to its field, and up to 1.33 back too. */
function withAppArmorInBothPlaces(pod: ValueMap, minor: number): ValueMap {
  if (minor < 30 || read(pod, 'spec.os.name') === 'windows') return pod;
  const ofPod = mapIn(pod, 'spec', 'securityContext', 'appArmorProfile');
  let annotations = mapIn(pod, 'metadata', 'annotations');
  const copy = (container: ValueMap): ValueMap => {
    const key = APP_ARMOR_PREFIX + (container.name ?? '');
    const text = stringIn(annotations, key);
    if (text === undefined) {
      const { type, localhostProfile } = mapIn(container, 'securityContext', 'appArmorProfile') ?? ofPod ?? {};
      const words =
        type === 'Localhost' && localhostProfile !== undefined
          ? `localhost/${localhostProfile}`
          : APP_ARMOR_WORDS[`${type}`];
      if (words && minor < 34) annotations = { ...annotations, [key]: words };
      return container;
    }
    const localhostProfile = /^localhost\/(.+)/.exec(text)?.[1];
    const type = Object.keys(APP_ARMOR_WORDS).find((name) => APP_ARMOR_WORDS[name] === text);
    const profile: Value | undefined = localhostProfile ? { type: 'Localhost', localhostProfile } : type && { type };
    return sameMeaning(profile, ofPod) ? container : fill(container, { 'securityContext.appArmorProfile': profile });
  };
  const copied = ['containers', 'initContainers', 'ephemeralContainers'].reduce(
    (edited, list) => editEach(edited, `spec.${list}`, copy),
    pod,
  );
  return assign(copied, { 'metadata.annotations': annotations });
}

function preparePod({ object, sent, old, time, cluster }: Preparation): ValueMap {
  if (old) return object;
  const gated = {
    type: 'PodScheduled',
    status: 'False',
    reason: 'SchedulingGated',
    message: 'Scheduling is blocked due to non-empty scheduling gates',
    lastProbeTime: null,
    lastTransitionTime: cluster.minor >= 31 ? time : null,
  };
  return assign(withAppArmorInBothPlaces(withLabelKeysMerged(object, cluster), cluster.minor), {
    status: { phase: 'Pending', qosClass: read(sent, 'status.qosClass') ?? qosClassOf(object.spec) },
    'status.conditions': read(object, 'spec.schedulingGates') && [gated],
  });
}

/** Old clients leave these out, so the stored values stay. */
function preparePodStatus({ object, old, cluster }: Preparation): ValueMap {
  const stored = structsAt(old, 'status.conditions');
  const kept = fill(object, {
    'status.qosClass': cluster.minor >= 32 ? read(old, 'status.qosClass') : undefined,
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

function claimStatusesAreDeclared(status: Site): void {
  const names = status.root.items('spec.resourceClaims').map((claim) => claim.text('name'));
  for (const claim of status.items('resourceClaimStatuses'))
    if (!names.includes(claim.text('name')))
      claim.complain(
        'mismatch',
        'name',
        invalid(claim.text('name'), 'must match the name of an entry in `spec.resourceClaims`'),
      );
}

/** An ephemeral volume gets a claim that is named after the Pod and the volume. */
function ephemeralClaimsHaveNames(pod: Site): void {
  const volumes = pod.has('metadata.name') ? pod.items('spec.volumes') : [];
  const claimOf = (volume: Site): string => `${pod.text('metadata.name')}-${volume.text('name')}`;
  const made = volumes.filter(has('ephemeral'));
  for (const volume of made.filter((it) => !VOLUME_SOURCE.ignores(it, 'ephemeral')))
    wellFormed('name', () =>
      formatProblems('subdomain', claimOf(volume)).map((words) => `PVC name ${goQuote(claimOf(volume))}: ${words}`),
    )(volume);
  for (const volume of volumes)
    wellFormed('persistentVolumeClaim.claimName', (name) => [
      made.map(claimOf).includes(name) && 'must not reference a PVC that gets created for an ephemeral volume',
    ])(volume);
}

function appArmorAnnotationsFit(pod: Site): void {
  const names = [...containersOf(pod.at('spec')), ...pod.items('spec.ephemeralContainers')].map((container) =>
    container.text('name'),
  );
  for (const [key, profile] of Object.entries(pod.at('metadata.annotations').value)) {
    if (!key.startsWith(APP_ARMOR_PREFIX)) continue;
    const complain = (value: Value, detail: string): void =>
      pod.complain('mismatch', ['metadata', 'annotations', key], invalid(value, detail), {
        shown: [`metadata.annotations[${key}]`],
      });
    const name = key.slice(APP_ARMOR_PREFIX.length);
    if (!names.includes(name)) complain(name, 'container not found');
    if (!/^(|runtime\/default|unconfined|localhost\/.*)$/s.test(`${profile}`))
      complain(profile, `invalid AppArmor profile name: ${goQuote(`${profile}`)}`);
  }
}

/** Only a regular or an init container has devices whose health is reported. */
function healthIsOfOwnResources(status: Site): void {
  const list = status.location.at(-2);
  if (list === 'ephemeralContainerStatuses') {
    status.complain('other', 'allocatedResourcesStatus', forbidden('must not be specified in container status'));
    return;
  }
  const container = status.root
    .items(list === 'containerStatuses' ? 'spec.containers' : 'spec.initContainers')
    .find(is('name', status.get('name')));
  for (const resource of status.items('allocatedResourcesStatus')) {
    unique('resources', 'resourceID', { blanks: true })(resource);
    const name = resource.text('name');
    if (container && !name.startsWith('claim:') && container.get(['resources', 'requests', name]) === undefined)
      resource.complain(
        'mismatch',
        'name',
        invalidName(
          resource,
          name,
          `must match one of the container's resource ${status.minor < 32 ? 'requirements' : 'requests'}`,
        ),
      );
  }
}

const ONE_PER_FAMILY = 'may specify no more than one IP for each IP family';

/** Follows core's `ValidatePodCreate` and the Pod's strategy. */
export const POD_RULES: RuleTable = {
  Pod: {
    defaults: withPodDefaults,
    prepare: preparePod,
    prepareStatus: preparePodStatus,
    checks: [
      appArmorAnnotationsFit,
      ephemeralClaimsHaveNames,
      when(
        all(isNew, has('spec.ephemeralContainers')),
        refuse('other', 'spec.ephemeralContainers', forbidden('cannot be set on create')),
      ),
      excludes(
        'spec.nodeName',
        all(isNew, has('spec.schedulingGates')),
        forbidden('cannot be set until all schedulingGates have been cleared'),
      ),
    ],
    updateChecks: POD_UPDATE_CHECKS,
    statusChecks: [...POD_STATUS_CHECKS, appArmorAnnotationsFit],
  },
  PodStatus: {
    checks: [
      claimStatusesAreDeclared,
      when(before(33), ...['podIPs', 'hostIPs'].map((list) => unique(list, ''))),
      onePerFamily('podIPs', ipFamilyOf, ONE_PER_FAMILY),
      onePerFamily('hostIPs', ipFamilyOf, ONE_PER_FAMILY),
      (status) => {
        const first = status.at(['hostIPs', 0]);
        if (status.has('hostIPs') && first.text('ip') !== status.text('hostIP'))
          first.complain('mismatch', 'ip', invalid(first.text('ip'), 'must be equal to `hostIP`'));
      },
    ],
    defaults: withPodIpAlias,
  },
  ContainerStatus: {
    ignores: (_, field) => field !== 'user' && field !== 'allocatedResourcesStatus',
    checks: [when(has('allocatedResourcesStatus'), healthIsOfOwnResources)],
  },
};
