import { goQuote } from '../../../value/go-format.ts';
import { getIn, listIn, mapIn, withIn } from '../../../value/nested.ts';
import { getKey, type Value, type ValueMap } from '../../../value/value.ts';
import { refusalAt } from '../../refusal.ts';
import { forbidden, invalid, required, type Site } from '../site.ts';
import {
  atMostOne,
  changed,
  excludes,
  has,
  immutable,
  immutableExcept,
  invalidBecause,
  is,
  neverDecreases,
  refuse,
  sameMeaning,
  when,
  within,
} from './checks.ts';
import { assign, editEach, fill, read, structsAt } from './edits.ts';
import { CONDITIONS } from './meta.ts';
import { claimNamesOf } from './pod-spec.ts';
import type { Preparation, RuleTable } from './rules.ts';

function selects(selector: Value | undefined, labels: ValueMap): boolean {
  const exact = Object.entries(mapIn(selector, 'matchLabels') ?? {}).every(
    ([key, value]) => getKey(labels, key) === value,
  );
  return (
    exact &&
    structsAt(selector, 'matchExpressions').every(({ key, operator, values }) => {
      const label = getKey(labels, `${key}`);
      const found =
        operator === 'In' || operator === 'NotIn' ? listIn(values)?.includes(label ?? null) : label !== undefined;
      return Boolean(found) === (operator === 'In' || operator === 'Exists');
    })
  );
}

/** The selector needs the labels that it names, so losing one of them is losing a required field. */
export function templateIsSelected(spec: Site, selector = spec.get('selector')): void {
  const labels = mapIn(spec.value, 'template', 'metadata', 'labels');
  if (selector && selects(selector, labels ?? {})) return;
  const complaint = invalid(labels, '`selector` does not match template `labels`');
  spec.complain('required', 'template.metadata.labels', complaint, { related: ['selector'] });
}

/** A claim's name is validated as the name of a volume. */
function claimsAreNamed(spec: Site): void {
  const index = claimNamesOf(spec.write.object).indexOf('');
  const shown = ['template', 'spec', 'volumes', index, 'name'];
  if (index >= 0) spec.complain('required', ['volumeClaimTemplates', index, 'metadata', 'name'], required(), { shown });
}

function whenRolling(defaults: ValueMap): (strategy: ValueMap, sent: ValueMap) => ValueMap {
  return (strategy, sent) => {
    const missing = Object.entries(defaults).filter(([path]) => (read(sent, path) ?? null) === null);
    return strategy.type === 'RollingUpdate' ? assign(strategy, Object.fromEntries(missing)) : strategy;
  };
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

const moves = (update: Site, field: string): boolean => /^0*[1-9]\d*%?$/.test(`${update.get(field)}`);

const COLLISIONS_ADD_UP = neverDecreases('status.collisionCount', 'cannot be decremented');

const STATEFUL_SET_MUTABLE = [
  'replicas',
  'ordinals',
  'template',
  'updateStrategy',
  'revisionHistoryLimit',
  'persistentVolumeClaimRetentionPolicy',
  'minReadySeconds',
];

export const WORKLOAD_RULES: RuleTable = {
  Deployment: {
    statusChecks: [COLLISIONS_ADD_UP],
    raisesGeneration: changed('metadata.annotations'),
    updateChecks: [immutable('spec.selector')],
  },
  DeploymentSpec: { checks: [templateIsSelected] },
  DeploymentStrategy: {
    defaults: whenRolling({ 'rollingUpdate.maxSurge': '25%', 'rollingUpdate.maxUnavailable': '25%' }),
    checks: [
      excludes(
        'rollingUpdate',
        'type',
        forbidden("may not be specified when strategy `type` is 'Recreate'"),
        is('type', 'Recreate'),
      ),
    ],
  },
  ReplicaSet: { updateChecks: [immutable('spec.selector')] },
  ReplicaSetSpec: { checks: [templateIsSelected] },
  DaemonSet: {
    statusChecks: [COLLISIONS_ADD_UP],
    defaults: withTemplateGenerationRead,
    prepare: withTemplateGeneration,
    prepareStatus: ({ object, old }) => withIn(object, TEMPLATE_GENERATION, getIn(old, TEMPLATE_GENERATION)),
    updateChecks: [immutable('spec.selector')],
  },
  DaemonSetSpec: { checks: [templateIsSelected] },
  DaemonSetUpdateStrategy: {
    defaults: whenRolling({ 'rollingUpdate.maxSurge': 0, 'rollingUpdate.maxUnavailable': 1 }),
    checks: [
      when(
        is('type', 'RollingUpdate'),
        within(
          'rollingUpdate',
          excludes(
            'maxSurge',
            'maxUnavailable',
            invalidBecause('may not be set when maxUnavailable is non-zero'),
            (update) => moves(update, 'maxSurge') && moves(update, 'maxUnavailable'),
          ),
          when(
            (update) => !moves(update, 'maxSurge') && !moves(update, 'maxUnavailable'),
            refuse('required', 'maxUnavailable', required('cannot be 0 when maxSurge is 0')),
          ),
        ),
      ),
    ],
  },
  StatefulSet: {
    statusChecks: [COLLISIONS_ADD_UP],
    updateChecks: [
      immutableExcept(
        'spec',
        STATEFUL_SET_MUTABLE,
        forbidden(
          "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden",
        ),
      ),
    ],
  },
  StatefulSetSpec: {
    defaults: (spec) =>
      editEach(spec, 'volumeClaimTemplates', (claim) =>
        assign(claim, { apiVersion: 'v1', kind: 'PersistentVolumeClaim' }),
      ),
    checks: [templateIsSelected, claimsAreNamed],
  },
  StatefulSetUpdateStrategy: {
    // Only a strategy that names no type gets a `rollingUpdate` of its own.
    defaults: (strategy, sent) =>
      sent.type && !sent.rollingUpdate ? strategy : whenRolling({ 'rollingUpdate.partition': 0 })(strategy, sent),
    checks: [
      excludes(
        'rollingUpdate',
        'type',
        (value) => invalid(value, "only allowed for updateStrategy 'RollingUpdate'"),
        is('type', 'OnDelete'),
      ),
    ],
  },
  ReplicationController: {
    defaults(controller) {
      const labels = read(controller, 'spec.template.metadata.labels');
      return fill(controller, { 'spec.selector': labels, 'metadata.labels': labels });
    },
  },
  ReplicationControllerSpec: {
    checks: [when(has('template'), (spec) => templateIsSelected(spec, { matchLabels: spec.get('selector') ?? {} }))],
  },
  ControllerRevision: { updateChecks: [immutable('data')] },
  PodDisruptionBudgetStatus: CONDITIONS,
  PodDisruptionBudgetSpec: {
    checks: [
      atMostOne(['minAvailable', 'maxUnavailable'], (spec) =>
        invalid(spec, 'minAvailable and maxUnavailable cannot be both set'),
      ),
    ],
  },
};
