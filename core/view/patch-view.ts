import { withManagedFields } from '../cluster/managed-fields.ts';
import { withSystemMetadataOf } from '../cluster/system-metadata.ts';
import { type Analysis, situationOf } from '../explain/facts/analyse.ts';
import type { Situation } from '../explain/facts/situation.ts';
import { checkInput } from '../explain/findings/findings-of.ts';
import { commandFor, exported, toScript } from '../explain/remedies/kubectl-command.ts';
import type { Exported, PatchView } from '../explain/report.ts';
import { diffToJsonPatch } from '../patch/diff-json-patch.ts';
import { unifiedDiff } from '../patch/unified-diff.ts';
import { runStep } from '../scenario/run.ts';
import { printJson } from '../text/print-json.ts';
import { printYaml } from '../text/print-yaml.ts';
import { equal } from '../value/compare.ts';
import { stringIn } from '../value/nested.ts';
import { isList, isMap, type Value } from '../value/value.ts';

/** The change from Live to Merged. The server's own counters and the record of owners are no part of it. */
export function patchesOf(analysis: Analysis, step: number): PatchView {
  const situation = situationOf(analysis, step);
  const { live, merged, type, resource, refusal, preview } = situation;
  if (merged.value === undefined || refusal || checkInput(analysis, step).blocker) {
    const none = { withheld: 'There is no result to compare with.' };
    return { jsonPatch: none, command: none, result: none, unifiedDiff: '' };
  }
  const after =
    resource && isMap(live.value) && isMap(merged.value)
      ? withSystemMetadataOf(live.value, merged.value)
      : merged.value;
  const whole =
    resource && isMap(merged.value)
      ? withManagedFields(merged.value, preview?.after.stored?.entries ?? [])
      : merged.value;
  const shared = {
    result: exported(whole, (value) => printYaml(value)),
    unifiedDiff: unifiedDiff(live.value === undefined ? '' : printYaml(live.value), printYaml(after), 'live', 'merged'),
  };
  if (live.value === undefined) {
    const none = { withheld: 'The step creates the object, so there is nothing to patch.' };
    return { ...shared, jsonPatch: none, command: none };
  }
  const patch = diffToJsonPatch(live.value, after, type);
  return { ...shared, jsonPatch: exported(patch, printOperations), command: patchCommand(situation, patch, after) };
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
