import type { Value, ValueMap } from '../../../value/value.ts';
import { forbidden, required, type Site } from '../site.ts';
import { autoscalerToV1, autoscalerToV2, withoutCarriedAnnotations } from './autoscaler-versions.ts';
import { excludes, is, isNot, needs, when } from './checks.ts';
import { assign, fill, read } from './edits.ts';
import type { Check, RuleTable, StructRules } from './rules.ts';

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

function sourceMatchesType(source: string): Check[] {
  const type = source.charAt(0).toUpperCase() + source.slice(1);
  const several = (metric: Site): boolean => SOURCES.filter((it) => metric.has(it)).length > 1;
  return [
    when(is('type', type), needs(source, required('must populate information for the given metric source'))),
    excludes(
      source,
      'type',
      forbidden('must populate the given metric source only'),
      (metric) => isNot('type', type)(metric) && several(metric),
    ),
  ];
}

const ONE_RESOURCE_TARGET: StructRules = {
  checks: [
    excludes(
      'target.averageValue',
      'target.averageUtilization',
      forbidden('may not set both a target raw value and a target utilization'),
    ),
  ],
};

export const AUTOSCALER_RULES: RuleTable = {
  'autoscaling.v1.HorizontalPodAutoscaler': {
    defaults(autoscaler, sent) {
      const target = 'spec.targetCPUUtilizationPercentage';
      // The default depends on what the annotations carry.
      const given = assign(autoscaler, { [target]: read(sent, target) ?? undefined });
      return fill(given, { [target]: read(autoscalerToV1(autoscalerToV2(given)), target) });
    },
    convertFrom: autoscalerToV1,
  },
  'autoscaling.v2.HorizontalPodAutoscaler': { defaults: withoutCarriedAnnotations, convertFrom: autoscalerToV2 },
  HorizontalPodAutoscalerBehavior: { defaults: withScalingDefaults },
  HPAScalingRules: { checks: [needs('policies', required('must specify at least one Policy'))] },
  ResourceMetricSource: ONE_RESOURCE_TARGET,
  ContainerResourceMetricSource: ONE_RESOURCE_TARGET,
  ExternalMetricSource: {
    checks: [
      excludes(
        'target.value',
        'target.averageValue',
        forbidden('may not set both a target value for metric and a per-pod target'),
      ),
    ],
  },
  // Nothing checks a metric's selector.
  MetricIdentifier: { shownAs: () => undefined },
  MetricSpec: { checks: SOURCES.flatMap(sourceMatchesType) },
};
