import { situationOf } from '../../core/explain/facts/analyse.ts';
import { applyJsonPatch } from '../../core/patch/apply-json-patch.ts';
import { diffStringMap } from '../../core/patch/diff-json-patch.ts';
import { MAX_STEPS } from '../../core/scenario/check-scenario.ts';
import type { Step } from '../../core/scenario/scenario.ts';
import { printYaml } from '../../core/text/print-yaml.ts';
import { readValue } from '../../core/text/read-value.ts';
import { mapIn } from '../../core/value/nested.ts';
import { isMap, type Value, type ValueMap } from '../../core/value/value.ts';
import { canForce, type Place, type TypedStep } from '../store/workspace.ts';
import { analysisOf, scenarioAt } from './mirror.ts';

/** A step to follow the selected one, with a body that works as it stands and shows what to write. */
export function draftStep(at: Place, op: Step['op']): TypedStep {
  const { steps, crds, schema } = scenarioAt(at.object);
  if (steps.length >= MAX_STEPS) throw new Error(`A scenario can have ${MAX_STEPS} steps at most.`);
  const earlier = steps.slice(0, at.step);
  if (op === 'change-schema') {
    const last = earlier.findLast((step) => step.op === 'change-schema') ?? { crds, schema };
    return schema ? { op, schema: last.schema } : { op, crds: last.crds ?? [] };
  }
  const object = objectAfter(at);
  if (op === 'update') return { op, manager: 'kubectl-edit', body: object ? printYaml(object) : '' };
  if (op.endsWith('-patch'))
    return { op, manager: 'kubectl-patch', body: printYaml(examplePatch(op, object), { keepOrder: true }) };
  const applied = earlier.findLast(canForce) ?? steps.find(canForce);
  const manager = op === 'kubectl-apply' ? 'kubectl-client-side-apply' : (applied?.manager ?? 'kubectl');
  return { op, manager, body: applied?.body ?? '' };
}

function examplePatch(op: Step['op'], object: Value | undefined): Value {
  const labels = { example: 'value' };
  if (op !== 'json-patch') return { metadata: { labels } };
  return diffStringMap('/metadata/labels', {}, labels, mapIn(object, 'metadata', 'labels') !== undefined);
}

function objectAfter({ object, step }: Place): Value | undefined {
  const { live, merged, shows } = situationOf(analysisOf(object), step);
  return (shows === 'result' ? merged : live)?.value;
}

export interface StringMaps {
  prefix: string;
  before: string;
  after: string;
}

/** The body of a `json-patch` step to follow the selected one, or '' where the maps do not differ. */
export function stringMapPatch(at: Place, { prefix, before, after }: StringMaps): string {
  if (!prefix.startsWith('/')) throw new Error('The path starts with a slash, as in /metadata/labels.');
  const liveHasMap = hasMapAt(mapIn(objectAfter(at)) ?? {}, prefix.replace(/\/$/, ''));
  const patch = diffStringMap(prefix, readStringMap(before, 'Old keys'), readStringMap(after, 'New keys'), liveHasMap);
  return patch.length > 0 ? printYaml(patch, { keepOrder: true }) : '';
}

/** Reads the pointer as the server would. It throws, with the reason, where not even the map's parent exists. */
function hasMapAt(object: ValueMap, pointer: string): boolean {
  return isMap(applyJsonPatch(object, [{ op: 'copy', from: pointer, path: '/found' }]).found);
}

function readStringMap(text: string, name: string): Record<string, string> {
  const map = readValue(text) ?? {};
  if (isMap(map) && Object.values(map).every((value) => typeof value === 'string'))
    return map as Record<string, string>;
  throw new Error(`${name}: write one "key: value" a line, and quote values such as numbers, yes and no.`);
}
