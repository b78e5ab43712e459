import { withIn } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { formatProblems, groupVersionProblems } from '../../formats.ts';
import { forbidden, invalid, required, type Site } from '../site.ts';
import { autoscalerToV1, autoscalerToV2, withoutCarriedAnnotations } from './autoscaler-versions.ts';
import {
  all,
  clashes,
  excludes,
  given,
  has,
  invalidBecause,
  is,
  needs,
  refuse,
  since,
  wellFormed,
  when,
  within,
} from './checks.ts';
import { containerResourceProblems, invalidName } from './compute-resources.ts';
import { assign, fill, read } from './edits.ts';
import type { RuleTable, Test } from './rules.ts';

const policy = (type: string, value: number): Value => ({ type, value, periodSeconds: 15 });

/** A list of policies that is given, even empty, takes the place of the default. */
function withScalingDefaults(behavior: ValueMap, sent: ValueMap): ValueMap {
  const unless = (path: string, policies: Value): Value | undefined => (read(sent, path) ? undefined : policies);
  return fill(behavior, {
    'scaleUp.stabilizationWindowSeconds': 0,
    'scaleUp.policies': unless('scaleUp.policies', [policy('Pods', 4), policy('Percent', 100)]),
    'scaleDown.policies': unless('scaleDown.policies', [policy('Percent', 100)]),
  });
}

const SOURCES = ['object', 'external', 'pods', 'resource', 'containerResource'];

const sourcesOf = (metric: Site): string[] => SOURCES.filter((source) => metric.has(source));

function sourceMatchesType(metric: Site): void {
  for (const source of SOURCES) {
    const isNamed = metric.get('type') === source.charAt(0).toUpperCase() + source.slice(1);
    if (isNamed && !metric.has(source))
      metric.complain('required', source, required('must populate information for the given metric source'), {
        related: ['type'],
      });
    else if (!isNamed && metric.has(source) && sourcesOf(metric).length > 1)
      metric.complain('one-of', source, forbidden('must populate the given metric source only'), { related: ['type'] });
  }
}

const ONE_RESOURCE_TARGET = excludes(
  'target.averageValue',
  given('target.averageUtilization'),
  forbidden('may not set both a target raw value and a target utilization'),
);

const lacksGroup: Test = (target) =>
  /^\/?[^/]*$/.test(target.text('apiVersion')) && target.get('kind') !== 'ReplicationController';

/** Follows pkg/apis/autoscaling/validation, which sees every version as v2. */
export const AUTOSCALER_RULES: RuleTable = {
  'autoscaling.v1.HorizontalPodAutoscaler': {
    defaults(autoscaler, sent, minor) {
      const target = 'spec.targetCPUUtilizationPercentage';
      // The default depends on what the annotations carry.
      const given = assign(autoscaler, { [target]: read(sent, target) ?? undefined });
      return fill(given, { [target]: read(autoscalerToV1(autoscalerToV2(given), minor), target) });
    },
    // Taking the carried annotations out leaves an empty map.
    asSpelled: (sent) =>
      read(sent, 'metadata.annotations')
        ? withIn(sent, ['metadata', 'annotations'], read(withoutCarriedAnnotations(sent), 'metadata.annotations') ?? {})
        : sent,
    convertFrom: (autoscaler, _apiVersion, minor) => autoscalerToV1(autoscaler, minor),
  },
  'autoscaling.v2.HorizontalPodAutoscaler': { defaults: withoutCarriedAnnotations, convertFrom: autoscalerToV2 },
  HorizontalPodAutoscalerBehavior: { defaults: withScalingDefaults },
  'autoscaling.v2.HorizontalPodAutoscalerSpec': {
    ignores: (spec, field) => field === 'maxReplicas' && !spec.has(field),
    checks: [
      when(is('maxReplicas', 0), refuse('required', 'maxReplicas', invalidBecause('must be greater than 0'))),
      clashes(
        'maxReplicas',
        (spec) => spec.number('maxReplicas') < spec.number('minReplicas'),
        invalidBecause('must be greater than or equal to `minReplicas`', 0),
      ),
      clashes(
        'metrics',
        (spec) => spec.get('minReplicas') === 0 && !spec.items('metrics').some(is('type', 'Object', 'External')),
        forbidden('must specify at least one Object or External metric to support scaling to zero replicas'),
      ),
      within(
        'scaleTargetRef',
        when(
          all(since(34), lacksGroup),
          refuse('malformed', 'apiVersion', invalidBecause('apiVersion must specify API group', '')),
        ),
      ),
    ],
  },
  'autoscaling.v2.CrossVersionObjectReference': {
    checks: [
      when(
        all(since(34), ({ location }) => location[0] === 'spec'),
        wellFormed('apiVersion', groupVersionProblems),
      ),
    ],
  },
  HPAScalingRules: { checks: [needs('policies', required('must specify at least one Policy'))] },
  ResourceMetricSource: { checks: [ONE_RESOURCE_TARGET] },
  ContainerResourceMetricSource: {
    checks: [
      ONE_RESOURCE_TARGET,
      when(has('name'), (source) => {
        const name = source.text('name');
        // Here the name has its quotes in every version, as long as the complaint is about its syntax.
        const ofSyntax = formatProblems('qualifiedName', name);
        for (const problem of containerResourceProblems(name))
          if (problem)
            source.complain(
              'malformed',
              'name',
              ofSyntax.includes(problem) ? invalid(name, problem) : invalidName(source, name, problem),
            );
      }),
    ],
  },
  ExternalMetricSource: {
    checks: [
      excludes(
        'target.value',
        given('target.averageValue'),
        forbidden('may not set both a target value for metric and a per-pod target'),
      ),
    ],
  },
  MetricTarget: {
    checks: ['value', 'averageValue'].map((field) =>
      when(is(field, '0'), refuse('out-of-range', field, invalidBecause('must be positive'))),
    ),
  },
  MetricIdentifier: { ignores: (_, field) => field === 'selector' },
  MetricSpec: { ignores: (metric, field) => sourcesOf(metric).indexOf(field) > 0, checks: [sourceMatchesType] },
};
