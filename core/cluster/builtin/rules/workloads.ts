import { goQuote } from '../../../value/go-format.ts';
import { getIn, withIn } from '../../../value/nested.ts';
import { isMap, type ValueMap } from '../../../value/value.ts';
import { formatProblems } from '../../formats.ts';
import { isOnIn } from '../../gates.ts';
import { refusalAt } from '../../refusal.ts';
import { forbidden, invalid, required, type Site, unsupported } from '../site.ts';
import {
  all,
  atMostOne,
  clashes,
  excludes,
  has,
  immutable,
  immutableExcept,
  invalidBecause,
  is,
  isNew,
  isNot,
  not,
  refuse,
  sameMeaning,
  since,
  unless,
  when,
} from './checks.ts';
import {
  COLLISIONS_ADD_UP,
  hasReadableSelector,
  keepsPods,
  moves,
  noDeadlineIn,
  replicaCounts,
  rolls,
  templateIsSelected,
  whenRolling,
} from './deployments.ts';
import { assign, editEach, fill, overlay, read } from './edits.ts';
import { CONDITIONS, METADATA_LAST } from './meta.ts';
import { claimNamesOf } from './pod-spec.ts';
import type { Preparation, RuleTable } from './rules.ts';

// These follow validation.go and defaults.go under pkg/apis/apps, pkg/apis/core and pkg/apis/policy.

/** A claim's name is validated as the name of a volume. */
function claimsAreNamed(spec: Site): void {
  for (const [index, name] of claimNamesOf(spec.write.object).entries()) {
    const complaints = name
      ? formatProblems('label', `${name}`).map((problem) => invalid(name, problem))
      : [required()];
    for (const complaint of complaints)
      spec.complain(name ? 'malformed' : 'required', ['volumeClaimTemplates', index, 'metadata', 'name'], complaint, {
        shown: ['template', 'spec', 'volumes', index, 'name'],
      });
    if (!name)
      spec.complain('required', ['volumeClaimTemplates', index, 'metadata', 'name'], required(), {
        shown: ['template', 'spec', 'volumes', index, 'persistentVolumeClaim', 'claimName'],
      });
  }
}

const TEMPLATE_GENERATION = ['metadata', 'annotations', 'deprecated.daemonset.template.generation'];

function withTemplateGenerationRead(daemonSet: ValueMap): ValueMap {
  const text = `${getIn(daemonSet, TEMPLATE_GENERATION) ?? 0}`;
  if (/^[+-]?\d+$/.test(text)) return withIn(daemonSet, TEMPLATE_GENERATION, `${BigInt(text)}`);
  throw refusalAt('wrong-type', TEMPLATE_GENERATION, `strconv.ParseInt: parsing ${goQuote(text)}: invalid syntax`);
}

/** A DaemonSet counts the changes of its template in an annotation. */
function withTemplateGeneration({ object, old }: Preparation): ValueMap {
  const count = Number(getIn(old ?? object, TEMPLATE_GENERATION) ?? 0);
  if (!old) return withIn(object, TEMPLATE_GENERATION, `${Math.max(count, 1)}`);
  const same = sameMeaning(read(object, 'spec.template'), read(old, 'spec.template'));
  return withIn(object, TEMPLATE_GENERATION, `${same ? count : count + 1}`);
}

const STATEFUL_SET_MUTABLE = [
  'replicas',
  'ordinals',
  'template',
  'updateStrategy',
  'persistentVolumeClaimRetentionPolicy',
  'minReadySeconds',
];

export const WORKLOAD_RULES: RuleTable = {
  ReplicaSet: { updateChecks: [immutable('spec.selector')] },
  ReplicaSetSpec: keepsPods(),
  ReplicaSetStatus: replicaCounts(['fullyLabeledReplicas']),
  DaemonSet: {
    defaults: withTemplateGenerationRead,
    // The count is taken out of the annotations, so a stored DaemonSet has an empty map where others have none.
    asSpelled: (daemonSet) => {
      const annotations = read(daemonSet, 'metadata.annotations');
      return assign(daemonSet, { 'metadata.annotations': annotations ? overlay(annotations) : {} });
    },
    prepare: withTemplateGeneration,
    prepareStatus: ({ object, old }) => withIn(object, TEMPLATE_GENERATION, getIn(old, TEMPLATE_GENERATION)),
    updateChecks: [immutable('spec.selector')],
    statusChecks: [COLLISIONS_ADD_UP],
  },
  DaemonSetSpec: { checks: [when(hasReadableSelector, templateIsSelected), noDeadlineIn('DaemonSet')] },
  DaemonSetUpdateStrategy: {
    defaults: whenRolling({ 'rollingUpdate.maxSurge': 0, 'rollingUpdate.maxUnavailable': 1 }),
    ignores: unless({ rollingUpdate: rolls }),
  },
  RollingUpdateDaemonSet: {
    checks: [
      excludes(
        'maxSurge',
        all(moves('maxSurge'), moves('maxUnavailable')),
        invalidBecause('may not be set when maxUnavailable is non-zero'),
      ),
      clashes(
        'maxUnavailable',
        all(not(moves('maxSurge')), not(moves('maxUnavailable'))),
        required('cannot be 0 when maxSurge is 0'),
      ),
    ],
  },
  StatefulSet: {
    updateChecks: [
      immutableExcept(
        'spec',
        ({ minor }) => [...STATEFUL_SET_MUTABLE, ...(minor >= 33 ? ['revisionHistoryLimit'] : [])],
        (_, { minor }) =>
          forbidden(
            `updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', ${minor >= 33 ? "'revisionHistoryLimit', " : ''}'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden`,
          ),
      ),
    ],
    statusChecks: [COLLISIONS_ADD_UP],
  },
  StatefulSetSpec: {
    defaults: (spec) =>
      editEach(spec, 'volumeClaimTemplates', (claim) =>
        assign(claim, { apiVersion: 'v1', kind: 'PersistentVolumeClaim' }),
      ),
    ignores: unless({ template: hasReadableSelector, volumeClaimTemplates: all(isNew, since(34)), serviceName: isNew }),
    checks: [
      when(not(hasReadableSelector), refuse('malformed', 'selector', invalidBecause(''))),
      when(hasReadableSelector, templateIsSelected, when(since(34), claimsAreNamed)),
      when(
        isNot('template.spec.restartPolicy', 'Always'),
        refuse('not-allowed', 'template.spec.restartPolicy', (policy) => unsupported(policy, ['Always'])),
      ),
      noDeadlineIn('StatefulSet'),
    ],
  },
  StatefulSetUpdateStrategy: {
    defaults(strategy, sent, minor) {
      // Only a strategy that names no type gets a `rollingUpdate` of its own.
      if (sent.type && !sent.rollingUpdate) return strategy;
      const unavailable = isOnIn(minor, 'MaxUnavailableStatefulSet') && { 'rollingUpdate.maxUnavailable': 1 };
      return whenRolling({ 'rollingUpdate.partition': 0, ...unavailable })(strategy, sent);
    },
    ignores: unless({ rollingUpdate: rolls }),
    checks: [
      excludes(
        'rollingUpdate',
        is('type', 'OnDelete'),
        invalidBecause("only allowed for updateStrategy 'RollingUpdate'"),
      ),
    ],
  },
  StatefulSetStatus: replicaCounts(['currentReplicas', 'updatedReplicas'], 'status.readyReplicas'),
  ReplicationController: {
    defaults(controller) {
      const labels = read(controller, 'spec.template.metadata.labels');
      return fill(controller, { 'spec.selector': labels, 'metadata.labels': labels });
    },
  },
  ReplicationControllerSpec: {
    checks: [
      when(has('template'), (spec) => templateIsSelected(spec, { matchLabels: spec.get('selector') ?? {} })),
      noDeadlineIn('ReplicationController'),
    ],
  },
  ReplicationControllerStatus: replicaCounts(['fullyLabeledReplicas']),
  ControllerRevision: {
    ignores: unless({ data: (revision) => isNew(revision) || revision.minor < 31 }),
    checks: [
      when(
        all(isNew, since(31), (revision) => revision.get('data') !== undefined && !isMap(revision.get('data'))),
        refuse('wrong-type', 'data', required('data must be a valid JSON object')),
      ),
    ],
    updateChecks: [immutable('data')],
  },
  PodDisruptionBudget: METADATA_LAST,
  PodDisruptionBudgetStatus: CONDITIONS,
  PodDisruptionBudgetSpec: {
    checks: [
      atMostOne(
        ['minAvailable', 'maxUnavailable'],
        invalidBecause('minAvailable and maxUnavailable cannot be both set'),
      ),
    ],
  },
};
