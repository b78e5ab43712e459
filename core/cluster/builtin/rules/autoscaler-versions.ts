import { parseJson } from '../../../value/json.ts';
import { getIn, mapIn, stringIn, withIn } from '../../../value/nested.ts';
import { isEmptyMap, isList, isMap, type Value, type ValueMap } from '../../../value/value.ts';
import { assign, overlay, read, structsAt } from './edits.ts';

/** autoscaling/v1 has fields for one CPU target only. The rest of an autoscaler travels in these annotations. */
const [METRICS, CURRENT, BEHAVIOR, CONDITIONS] = ['metrics', 'current-metrics', 'behavior', 'conditions'].map(
  (name) => `autoscaling.alpha.kubernetes.io/${name}`,
) as [string, string, string, string];

/** A v1 field and the v2 path that it stands for, in the order of the JSON. A third item is written in place of none. */
type Layout = readonly (readonly [v1: string, v2: string, absent?: Value])[];

const METRIC_LAYOUT: Layout = [
  ['type', 'type', ''],
  ['object.target', 'object.describedObject'],
  ['object.metricName', 'object.metric.name'],
  ['object.targetValue', 'object.target.value', '0'],
  ['object.selector', 'object.metric.selector'],
  ['object.averageValue', 'object.target.averageValue'],
  ['pods.metricName', 'pods.metric.name'],
  ['pods.targetAverageValue', 'pods.target.averageValue', '0'],
  ['pods.selector', 'pods.metric.selector'],
  ['resource.name', 'resource.name'],
  ['resource.targetAverageUtilization', 'resource.target.averageUtilization'],
  ['resource.targetAverageValue', 'resource.target.averageValue'],
  ['containerResource.name', 'containerResource.name'],
  ['containerResource.targetAverageUtilization', 'containerResource.target.averageUtilization'],
  ['containerResource.targetAverageValue', 'containerResource.target.averageValue'],
  ['containerResource.container', 'containerResource.container'],
  ['external.metricName', 'external.metric.name'],
  ['external.metricSelector', 'external.metric.selector'],
  ['external.targetValue', 'external.target.value'],
  ['external.targetAverageValue', 'external.target.averageValue'],
];
const ALWAYS_MEASURED = [
  'resource.currentAverageValue',
  'containerResource.currentAverageValue',
  'external.currentValue',
];
const CURRENT_LAYOUT: Layout = METRIC_LAYOUT.map(([v1, v2, absent]) => {
  const name = v1.replace(/target(?=[A-Z])/, 'current');
  return [name, v2.replace('.target.', '.current.'), ALWAYS_MEASURED.includes(name) ? '0' : absent];
});

/** Go writes a struct's fields in their declared order, and the text of an annotation must match. */
const KEY_ORDER = [
  'type',
  'status',
  'lastTransitionTime',
  'reason',
  'message',
  'kind',
  'name',
  'apiVersion',
  'matchLabels',
  'matchExpressions',
  'key',
  'operator',
  'values',
];

function inGoOrder(value: Value, sorted = false): Value {
  if (isList(value)) return value.map((item) => inGoOrder(item));
  if (!isMap(value)) return value;
  const keys = Object.keys(value).sort(
    sorted ? undefined : (left, right) => KEY_ORDER.indexOf(left) - KEY_ORDER.indexOf(right),
  );
  return Object.fromEntries(keys.map((key) => [key, inGoOrder(value[key] ?? null, key === 'matchLabels')]));
}

function metricToV1(layout: Layout, metric: ValueMap): ValueMap {
  const present = layout.filter(([v1]) => metric[v1.split('.')[0] ?? ''] !== undefined);
  return assign(
    {},
    Object.fromEntries(
      present.map(([v1, v2, absent]) => {
        const value = read(metric, v2) ?? absent;
        return [v1, value === undefined ? value : inGoOrder(value)];
      }),
    ),
  );
}

function metricToV2(layout: Layout, metric: ValueMap): ValueMap {
  const present = layout.filter(([v1]) => metric[v1.split('.')[0] ?? ''] !== undefined);
  return assign({}, Object.fromEntries(present.map(([v1, v2, absent]) => [v2, read(metric, v1) ?? absent])));
}

/** v1 does not say what a target's type is, so it is read off the value that is given. */
function withTargetTypes(metric: ValueMap): ValueMap {
  const given = (path: string): boolean => read(metric, path) !== undefined;
  const types = {
    object: given('object.target.averageValue') ? 'AverageValue' : 'Value',
    pods: 'AverageValue',
    resource: given('resource.target.averageUtilization') ? 'Utilization' : 'AverageValue',
    containerResource: given('containerResource.target.averageUtilization') ? 'Utilization' : 'AverageValue',
    external: given('external.target.value') ? 'Value' : 'AverageValue',
  };
  return assign(
    metric,
    Object.fromEntries(
      Object.entries(types).flatMap(([source, type]) => (metric[source] ? [[`${source}.target.type`, type]] : [])),
    ),
  );
}

function behaviorToText({ scaleUp, scaleDown }: ValueMap, minor: number): string {
  const rules = (given: Value | undefined): Value =>
    isMap(given)
      ? {
          StabilizationWindowSeconds: given.stabilizationWindowSeconds ?? null,
          SelectPolicy: given.selectPolicy ?? null,
          Policies: given.policies
            ? structsAt(given, 'policies').map(({ type = '', value = 0, periodSeconds = 0 }) => ({
                Type: type,
                Value: value,
                PeriodSeconds: periodSeconds,
              }))
            : null,
          ...(minor >= 33 && { Tolerance: given.tolerance ?? null }),
        }
      : null;
  return JSON.stringify({ ScaleUp: rules(scaleUp), ScaleDown: rules(scaleDown) });
}

function withLowerKeys(value: Value): Value {
  if (isList(value)) return value.map(withLowerKeys);
  if (!isMap(value)) return value;
  const set = Object.entries(value).filter(([, held]) => held !== null);
  return Object.fromEntries(
    set.map(([key, held]) => [key.charAt(0).toLowerCase() + key.slice(1), withLowerKeys(held)]),
  );
}

function annotationsWith(object: ValueMap, carried: Record<string, string | undefined> = {}): ValueMap | undefined {
  const own = mapIn(object, 'metadata', 'annotations') ?? {};
  const all = [METRICS, CURRENT, BEHAVIOR, CONDITIONS].reduce((map, key) => withIn(map, [key], carried[key]), own);
  return isEmptyMap(all) ? undefined : all;
}

const utilization = (metric: ValueMap, side: string): Value | undefined =>
  metric.type === 'Resource' && read(metric, 'resource.name') === 'cpu'
    ? read(metric, `resource.${side}.averageUtilization`)
    : undefined;
const listText = (list: readonly Value[]): string | undefined => (list.length > 0 ? JSON.stringify(list) : undefined);

export function autoscalerToV1(object: ValueMap, minor: number): ValueMap {
  const [metrics, current] = [structsAt(object, 'spec.metrics'), structsAt(object, 'status.currentMetrics')];
  const behavior = mapIn(object, 'spec', 'behavior');
  const isGiven = (value: Value | undefined): boolean => value !== undefined;
  return assign(object, {
    'metadata.annotations': annotationsWith(object, {
      [METRICS]: listText(
        metrics.filter((it) => !isGiven(utilization(it, 'target'))).map((it) => metricToV1(METRIC_LAYOUT, it)),
      ),
      [CURRENT]: listText(current.map((it) => metricToV1(CURRENT_LAYOUT, it))),
      [BEHAVIOR]: behavior && behaviorToText(behavior, minor),
      [CONDITIONS]: listText(
        structsAt(object, 'status.conditions').map((it) => inGoOrder({ lastTransitionTime: null, ...it })),
      ),
    }),
    'spec.metrics': undefined,
    'spec.behavior': undefined,
    'spec.targetCPUUtilizationPercentage': metrics.map((it) => utilization(it, 'target')).find(isGiven),
    'status.currentMetrics': undefined,
    'status.conditions': undefined,
    'status.currentCPUUtilizationPercentage': current.map((it) => utilization(it, 'current')).findLast(isGiven),
    'status.currentReplicas': read(object, 'status.currentReplicas') ?? 0,
    'status.desiredReplicas': read(object, 'status.desiredReplicas') ?? 0,
  });
}

export function autoscalerToV2(object: ValueMap): ValueMap {
  const carried = (annotation: string): Value | undefined => {
    try {
      return parseJson(stringIn(object, 'metadata', 'annotations', annotation) ?? '');
    } catch {
      return undefined;
    }
  };
  const others = structsAt(carried(METRICS), '').map((it) => withTargetTypes(metricToV2(METRIC_LAYOUT, it)));
  const target = getIn(object, ['spec', 'targetCPUUtilizationPercentage']) ?? (others.length > 0 ? undefined : 80);
  const measured = read(object, 'status.currentCPUUtilizationPercentage');
  const cpu = (side: string, values: ValueMap): ValueMap => ({
    type: 'Resource',
    resource: { name: 'cpu', [side]: values },
  });
  const current = structsAt(carried(CURRENT), '').map((it) => metricToV2(CURRENT_LAYOUT, it));
  const conditions = structsAt(carried(CONDITIONS), '');
  return assign(object, {
    'metadata.annotations': annotationsWith(object),
    'spec.targetCPUUtilizationPercentage': undefined,
    'spec.metrics':
      target === undefined ? others : [...others, cpu('target', { type: 'Utilization', averageUtilization: target })],
    'spec.behavior': overlay(withLowerKeys(carried(BEHAVIOR) ?? null)),
    'status.currentCPUUtilizationPercentage': undefined,
    'status.currentMetrics':
      current.length > 0 ? current : measured === undefined ? null : [cpu('current', { averageUtilization: measured })],
    'status.conditions': conditions.length > 0 ? conditions : undefined,
    'status.currentReplicas': read(object, 'status.currentReplicas') || undefined,
    'status.desiredReplicas': read(object, 'status.desiredReplicas') ?? 0,
  });
}

export function withoutCarriedAnnotations(object: ValueMap): ValueMap {
  return assign(object, { 'metadata.annotations': annotationsWith(object) });
}
