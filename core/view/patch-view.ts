import { withManagedFields, withoutManagedFields } from '../cluster/managed-fields.ts';
import { withSystemMetadataOf } from '../cluster/system-metadata.ts';
import { type Analysis, situationOf } from '../explain/facts/analyse.ts';
import type { Situation } from '../explain/facts/situation.ts';
import { checkInput } from '../explain/findings/findings-of.ts';
import { commandFor, exported, toScript } from '../explain/remedies/kubectl-command.ts';
import type { Exported } from '../explain/report.ts';
import { diffToJsonPatch } from '../patch/diff-json-patch.ts';
import { unifiedDiff } from '../patch/unified-diff.ts';
import { runStep } from '../scenario/run.ts';
import { editText } from '../text/edit-text.ts';
import type { Edit } from '../text/edit-value.ts';
import { printJson } from '../text/print-json.ts';
import { printYaml } from '../text/print-yaml.ts';
import { readValue } from '../text/read-value.ts';
import { equal } from '../value/compare.ts';
import { getIn, type Location, stringIn } from '../value/nested.ts';
import { isList, isMap, type Value } from '../value/value.ts';

/** The change from Live to Merged, or why there is none to give. */
export type Patches =
  | {
      jsonPatch: Exported;
      /** The `kubectl patch` that sends it. */
      command: Exported;
      /** It applies to the text of Live. */
      unifiedDiff: string;
    }
  | { none: string };

/** The server's own counters and the record of owners are no part of the change. */
export function patchesOf(analysis: Analysis, step: number): Patches {
  const situation = situationOf(analysis, step);
  const { live, merged, type, resource, refusal, trace } = situation;
  if (checkInput(analysis, step).blocker) return { none: 'There is no result to compare with.' };
  if (refusal) return { none: `The step is rejected${trace?.refusal ? '' : ' even if forced'}, so there is no patch.` };
  if (merged.value === undefined) return { none: 'Nothing is sent, so there is no patch.' };
  if (live.value === undefined) {
    const none = { withheld: 'The step creates the object, so there is nothing to patch.' };
    return { jsonPatch: none, command: none, unifiedDiff: unifiedDiff('', printYaml(merged.value), 'live', 'merged') };
  }
  const after =
    resource && isMap(live.value) && isMap(merged.value)
      ? withSystemMetadataOf(live.value, merged.value)
      : merged.value;
  if (equal(live.value, after)) return { none: 'Live and Merged do not differ.' };
  const patch = diffToJsonPatch(live.value, after, type);
  const typed = analysis.scenario.live;
  const text =
    step <= 1 && typeof typed === 'string' ? typed : (storedText(analysis, step, 'live').text ?? printYaml(live.value));
  const written = readValue(text);
  const edits = editsBetween(resource && isMap(written) ? withoutManagedFields(written) : written, after, []);
  return {
    jsonPatch: exported(patch, printOperations),
    command: patchCommand(situation, patch, after),
    unifiedDiff: unifiedDiff(text, editText(text, edits), 'live', 'merged'),
  };
}

/** Live or Merged as `kubectl get --show-managed-fields` would print it. */
export function storedText(analysis: Analysis, step: number, pane: 'live' | 'merged'): Exported {
  const { live, merged, preview, trace, refusal } = situationOf(analysis, step);
  if (pane === 'merged' && (refusal || merged.value === undefined || checkInput(analysis, step).blocker))
    return { withheld: 'The server stores nothing for this step.' };
  const world = pane === 'merged' ? preview?.after : (trace?.before ?? analysis.start);
  const { value = null } = pane === 'merged' ? merged : live;
  // A bare schema has no place for `managedFields`.
  const whole =
    isMap(value) && !analysis.start.bareType ? withManagedFields(value, world?.stored?.entries ?? []) : value;
  return exported(whole, (object) => printYaml(object));
}

/** A list that changes its length is written anew. */
function editsBetween(before: Value | undefined, after: Value | undefined, location: Location): Edit[] {
  if (equal(before, after)) return [];
  const keys =
    isMap(before) && isMap(after)
      ? Object.keys({ ...before, ...after })
      : isList(before) && isList(after) && before.length === after.length && [...before.keys()];
  if (!keys) return [{ location, value: after }];
  return keys.flatMap((key) => editsBetween(getIn(before, [key]), getIn(after, [key]), [...location, key]));
}

function printOperations(patch: Value): string {
  return isList(patch) && patch.length > 0
    ? `[\n${patch.map((operation) => `  ${printJson(operation)}`).join(',\n')}\n]\n`
    : '[]\n';
}

/** Offered only if sending it gives the same object. */
function patchCommand({ trace, step, live }: Situation, body: readonly Value[], after: Value): Exported {
  if (!trace || body.length === 0) return { withheld: 'Nothing changes.' };
  const apiVersion = stringIn(live.value, 'apiVersion');
  const subresource = step?.subresource === 'status' ? 'status' : undefined;
  const sent = runStep(trace.before, { op: 'json-patch', manager: 'kubectl-patch', apiVersion, subresource, body });
  const command = commandFor(sent);
  if (typeof command === 'string') return { withheld: command };
  const object = sent.result.outcome === 'ok' ? sent.result.object : undefined;
  const same = isMap(object) && isMap(after) && equal(withSystemMetadataOf(after, object), after);
  return same ? { text: toScript([command]) } : { withheld: 'Sent as a patch, this would not give the same result.' };
}
