import { MANAGED_FIELDS, readEntries, withManagedFields } from '../../cluster/managed-fields.ts';
import { Refusal } from '../../cluster/refusal.ts';
import { applyJsonPatch } from '../../patch/apply-json-patch.ts';
import { equal } from '../../value/compare.ts';
import { getIn, stringIn } from '../../value/nested.ts';
import { isList, isMap } from '../../value/value.ts';
import { changesOf, overlay } from '../facts/overlay.ts';
import { valueIn } from '../facts/ownership.ts';
import { isApply, type Situation, situationAt } from '../facts/situation.ts';
import { agree, code, nameFields } from '../phrases.ts';
import type { Diagnosis } from './diagnosis.ts';

/** A write may edit `managedFields`. If it breaks them, the server keeps the old ones and says nothing. */
export function findIgnoredRewrite({ trace, step, shows, resource }: Situation): Diagnosis[] {
  const [write] = trace?.writes ?? [];
  if (shows !== 'result' || !resource || !write || isApply(step) || step?.subresource) return [];
  const {
    before,
    request: { body },
  } = write;
  const sent =
    isList(body) && isMap(before?.object)
      ? applyJsonPatch(withManagedFields(before.object, before.entries), body)
      : body;
  const written = getIn(sent, MANAGED_FIELDS);
  try {
    // One empty entry is the way to reset them.
    if (!equal(written, [{}])) readEntries(written);
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const detail = `The server cannot read the new entries (${error.message}), so it keeps the old ones without an error.`;
    return [
      {
        code: 'rewrite-ignored',
        severity: 'warning',
        title: 'The change to `managedFields` is ignored',
        detail,
        paths: [],
      },
    ];
  }
}

/** A custom resource that is written through a version with fewer fields loses the others. */
export function findLostToVersion({ trace, resource, live, shows }: Situation): Diagnosis[] {
  if (!trace || shows !== 'result' || resource?.origin !== 'crd' || resource.convertsByWebhook) return [];
  const stored = situationAt(trace.before).live;
  const [old, used = ''] = [stored.value, live.value].map((object) => stringIn(object, 'apiVersion'));
  if (old === used || trace.after.stored === trace.before.stored) return [];
  const paths = changesOf(overlay(stored.type, stored.value, live.value).delta)
    .filter(({ kind, path }) => kind === 'removed' && valueIn(live, path) === undefined)
    .map(({ path }) => path);
  if (paths.length === 0) return [];
  const title = `${nameFields(paths)} ${agree(paths, 'is', 'are')} lost by writing through ${code(used)}`;
  const detail = `That version has no such ${agree(paths, 'field', 'fields')}, and the CRD has no conversion. The server reads the object in that version, and stores what is left. Write with ${code(old ?? '')} instead.`;
  return [{ code: 'lost-to-version', severity: 'warning', title, detail, paths }];
}
