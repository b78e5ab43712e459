import { mapIn } from '../../../value/nested.ts';
import { getKey, type ValueMap } from '../../../value/value.ts';
import { forbidden, invalid, type Site } from '../site.ts';
import {
  all,
  changed,
  clashes,
  excludes,
  given,
  has,
  immutable,
  invalidBecause,
  is,
  neverDecreases,
  not,
  refuse,
  unless,
  when,
} from './checks.ts';
import { assign, read } from './edits.ts';
import { isReadableSelector, templateMetadata, unmetKeys } from './meta.ts';
import type { Check, RuleTable, StructRules, Test } from './rules.ts';

// These follow pkg/apis/apps/validation/validation.go. The other kinds that keep pods running build on them.

/** The selector needs the labels that it names, so losing one of them is losing a required field. */
export function templateIsSelected(spec: Site, selector = spec.get('selector')): void {
  const labels = mapIn(spec.value, 'template', 'metadata', 'labels');
  const unmet = unmetKeys(selector, labels ?? {});
  if (selector && unmet.length === 0) return;
  const code = unmet.some((key) => getKey(labels ?? {}, key) !== undefined) ? 'mismatch' : 'required';
  spec.complain(code, 'template.metadata.labels', invalid(labels, '`selector` does not match template `labels`'), {
    related: ['selector'],
  });
}

export const hasReadableSelector: Test = (spec) => isReadableSelector(spec.get('selector'));

/** With a selector that it cannot read, the server does not look at the template. */
export function keepsPods(...checks: Check[]): StructRules {
  return {
    ignores: unless({ template: hasReadableSelector }),
    checks: [
      when(not(hasReadableSelector), refuse('malformed', 'selector', invalidBecause('invalid label selector'))),
      when(hasReadableSelector, templateIsSelected, noDeadlineIn('ReplicaSet')),
      ...checks,
    ],
  };
}

export function noDeadlineIn(kind: string): Check {
  const path = 'template.spec.activeDeadlineSeconds';
  return when(given(path), refuse('other', path, forbidden(`activeDeadlineSeconds in ${kind} is not Supported`)));
}

/** No count in a status is above `replicas`, and no more pods are available than ready. */
export function replicaCounts(counts: readonly string[], ready = 'readyReplicas'): StructRules {
  const atMost = (count: string, limit: string, name: string): Check =>
    clashes(
      count,
      (status) => status.number(count) > status.number(limit),
      invalidBecause(`cannot be greater than ${name}`, 0),
    );
  return {
    checks: [
      ...[...counts, 'readyReplicas', 'availableReplicas'].map((count) => atMost(count, 'replicas', 'status.replicas')),
      atMost('availableReplicas', 'readyReplicas', ready),
    ],
  };
}

export function whenRolling(defaults: ValueMap): (strategy: ValueMap, sent: ValueMap) => ValueMap {
  return (strategy, sent) => {
    const missing = Object.entries(defaults).filter(([path]) => (read(sent, path) ?? null) === null);
    return strategy.type === 'RollingUpdate' ? assign(strategy, Object.fromEntries(missing)) : strategy;
  };
}

/** Whether a count or a percentage is other than zero. */
export const moves =
  (field: string): Test =>
  (update) =>
    /^([+-]?0*[1-9]\d*|0*[1-9]\d*%)$/.test(update.text(field));

export const rolls = is('type', 'RollingUpdate');

export const COLLISIONS_ADD_UP = neverDecreases('status.collisionCount', 'cannot be decremented', -Infinity);

/** A StatefulSet's pods were not checked before 1.34. */
const checksPodSpec: Test = ({ minor, write }) => minor >= 34 || write.object.kind !== 'StatefulSet';

export const DEPLOYMENT_RULES: RuleTable = {
  Deployment: {
    raisesGeneration: changed('metadata.annotations'),
    updateChecks: [immutable('spec.selector')],
    statusChecks: [COLLISIONS_ADD_UP],
  },
  DeploymentSpec: keepsPods(
    clashes(
      'progressDeadlineSeconds',
      (spec) => spec.number('progressDeadlineSeconds') <= spec.number('minReadySeconds'),
      invalidBecause('must be greater than minReadySeconds'),
    ),
  ),
  DeploymentStrategy: {
    defaults: whenRolling({ 'rollingUpdate.maxSurge': '25%', 'rollingUpdate.maxUnavailable': '25%' }),
    ignores: unless({ rollingUpdate: rolls }),
    checks: [
      excludes(
        'rollingUpdate',
        is('type', 'Recreate'),
        forbidden("may not be specified when strategy `type` is 'Recreate'"),
      ),
    ],
  },
  RollingUpdateDeployment: {
    checks: [
      clashes(
        'maxUnavailable',
        all(not(moves('maxUnavailable')), not(moves('maxSurge'))),
        invalidBecause('may not be 0 when `maxSurge` is 0'),
      ),
    ],
  },
  DeploymentStatus: replicaCounts(['updatedReplicas']),
  PodTemplateSpec: {
    ignores: unless({ spec: checksPodSpec }),
    checks: [
      templateMetadata(''),
      when(
        all(has('spec.ephemeralContainers'), checksPodSpec),
        refuse('other', 'spec.ephemeralContainers', forbidden('ephemeral containers not allowed in pod template')),
      ),
    ],
  },
};
