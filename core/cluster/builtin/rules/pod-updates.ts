import { toGoJson } from '../../../value/json.ts';
import { listIn, mapIn } from '../../../value/nested.ts';
import { isEmptyMap, type Value, type ValueMap } from '../../../value/value.ts';
import { amountOf } from '../quantity.ts';
import { forbidden, invalid, type RelativePath, type Site, stepsOf } from '../site.ts';
import { changed, immutable, immutableExcept, is, sameMeaning, since, unique, when } from './checks.ts';
import { COMPUTE } from './compute-resources.ts';
import { assign, read, structsAt } from './edits.ts';
import type { Check } from './rules.ts';

// What may change in a Pod once it is stored. These follow core's `ValidatePodUpdate` and `ValidatePodStatusUpdate`.

export const APP_ARMOR_PREFIX = 'container.apparmor.security.beta.kubernetes.io/';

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

const FROZEN_SPEC = forbidden(
  'pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)',
);
const DEADLINE = 'spec.activeDeadlineSeconds';
const CONTAINER_LISTS = ['containers', 'initContainers'];

function specIsFrozen(pod: Site): void {
  const resized = CONTAINER_LISTS.find(
    (list) => structsAt(pod.write.old, `spec.${list}`).length !== pod.items(`spec.${list}`).length,
  );
  if (resized) {
    pod.complain('immutable', `spec.${resized}`, forbidden('pod updates may not add or remove containers'));
    return;
  }
  const [deadline, earlier] = [pod.get(DEADLINE), pod.getOld(DEADLINE)];
  const isOutOfRange = Number(deadline) < 0 || Number(deadline) >= 2 ** 31;
  if (isOutOfRange || Number(deadline) > Number(earlier)) {
    const detail = isOutOfRange ? 'between 0 and 2147483647, inclusive' : 'less than or equal to previous value';
    pod.complain('immutable', DEADLINE, invalid(deadline, `must be ${detail}`));
    return;
  }
  if (deadline === undefined && earlier !== undefined)
    pod.complain('immutable', DEADLINE, invalid(null, 'must not update from a positive integer to nil value'));
  const qos = pod.getOld('status.qosClass') ?? qosClassOf(pod.getOld('spec'));
  if (pod.minor < 32 && changed('spec')(pod) && qos !== qosClassOf(pod.get('spec')))
    pod.complain('immutable', 'spec.containers', invalid(pod.text('status.qosClass'), 'Pod QoS is immutable'), {
      shown: 'metadata',
    });
  const timeless = (toleration: ValueMap): string => toGoJson(assign(toleration, { tolerationSeconds: undefined }));
  const tolerations = new Set(structsAt(pod.value, 'spec.tolerations').map(timeless));
  if (!structsAt(pod.write.old, 'spec.tolerations').every((old) => tolerations.has(timeless(old))))
    pod.complain(
      'immutable',
      'spec.tolerations',
      forbidden('existing toleration can not be modified except its tolerationSeconds'),
    );
  const gates = structsAt(pod.write.old, 'spec.schedulingGates').map(({ name }) => name);
  for (const [name, gate] of new Map(pod.items('spec.schedulingGates').map((it) => [it.get('name'), it])))
    if (!gates.includes(name))
      gate.complain(
        'immutable',
        'name',
        forbidden(`only deletion is allowed, but found new scheduling gate '${name}'`),
      );
  const mutable = ['activeDeadlineSeconds', 'tolerations', 'schedulingGates'];
  if (gates.length > 0) {
    choiceOfNodesNarrows(pod);
    const affinities = ['node', 'pod', 'podAnti'].filter((part) => changed(`spec.affinity.${part}Affinity`)(pod));
    mutable.push('nodeSelector', ...(`${affinities}` === 'node' ? ['affinity'] : []));
  }
  const imageless = (object: Value | undefined, list: string): Value =>
    structsAt(object, `spec.${list}`).map((container) => assign(container, { image: undefined }));
  const sameButImages = CONTAINER_LISTS.filter((list) =>
    sameMeaning(imageless(pod.value, list), imageless(pod.write.old, list)),
  );
  immutableExcept('spec', [...mutable, ...sameButImages], FROZEN_SPEC)(pod);
}

function annotationsAreFrozen(pod: Site): void {
  const [before = {}, after = {}] = [pod.write.old, pod.value].map((it) => mapIn(it, 'metadata', 'annotations'));
  for (const key of Object.keys({ ...before, ...after })) {
    const what = key.startsWith(APP_ARMOR_PREFIX)
      ? 'AppArmor annotations'
      : key === 'kubernetes.io/config.mirror' && 'mirror pod annotation';
    if (what && before[key] !== after[key])
      pod.complain(
        'immutable',
        ['metadata', 'annotations', key],
        forbidden(`may not ${key in before ? 'remove or update' : 'add'} ${what}`),
        {
          shown: ['metadata', 'annotations', `[${key}]`],
        },
      );
  }
}

const NODE_TERMS = 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms';

/** While a Pod waits at a scheduling gate, its choice of nodes may be narrowed. */
function choiceOfNodesNarrows(pod: Site): void {
  const complain = (path: RelativePath, detail: string): void =>
    pod.complain('immutable', path, invalid(pod.get(path), detail));
  const selector = mapIn(pod.getOld('spec.nodeSelector')) ?? {};
  if (Object.keys(selector).some((key) => pod.get(['spec', 'nodeSelector', key]) !== selector[key]))
    complain('spec.nodeSelector', 'only additions to spec.nodeSelector are allowed (no mutations or deletions)');
  const [before, after] = [structsAt(pod.write.old, NODE_TERMS), structsAt(pod.value, NODE_TERMS)];
  if (before.length > 0 && before.length !== after.length) {
    complain(NODE_TERMS, 'no additions/deletions to non-empty NodeSelectorTerms list are allowed');
    return;
  }
  for (const [index, old] of before.entries()) {
    const keepsStart = (list: string): boolean =>
      sameMeaning(listIn(after[index], list)?.slice(0, listIn(old, list)?.length ?? 0) ?? [], old[list] ?? []);
    // An empty term matches no node, so adding to it would widen the choice.
    if (isEmptyMap(old) ? !sameMeaning(old, after[index]) : !['matchExpressions', 'matchFields'].every(keepsStart))
      complain([...stepsOf(NODE_TERMS), index], 'only additions are allowed (no mutations or deletions)');
  }
}

/** A container that has ended stays so, unless it is to be restarted. */
function endedContainersStay(pod: Site): void {
  const sidecars = pod
    .items('spec.initContainers')
    .filter(is('restartPolicy', 'Always'))
    .map((it) => it.get('name'));
  for (const list of ['containerStatuses', 'initContainerStatuses', 'ephemeralContainerStatuses']) {
    const policy = list.startsWith('ephemeral') ? 'Never' : pod.get('spec.restartPolicy');
    for (const [index, { name, state }] of structsAt(pod.write.old, `status.${list}`).entries()) {
      const ended = mapIn(state, 'terminated');
      const restarts =
        policy === 'Always' ||
        (policy === 'OnFailure' && ended?.exitCode !== 0) ||
        (list.startsWith('init') && sidecars.includes(name));
      if (
        ended &&
        !restarts &&
        pod.items(`status.${list}`).some((it) => it.get('name') === name && !it.has('state.terminated'))
      )
        pod.complain(
          'immutable',
          ['status', list, index, 'state'],
          forbidden('may not be transitioned to non-terminated state'),
        );
    }
  }
}

export const POD_UPDATE_CHECKS: Check[] = [annotationsAreFrozen, specIsFrozen];
export const POD_STATUS_CHECKS: Check[] = [
  annotationsAreFrozen,
  endedContainersStay,
  when(since(32), immutable('status.qosClass')),
  unique('status.resourceClaimStatuses', 'name', { blanks: true }),
];
