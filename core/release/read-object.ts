import { type Identity, identify } from '../cluster/identity.ts';
import { printAfresh } from '../text/print-yaml.ts';
import { valueIfReadable } from '../text/read-value.ts';
import type { Value } from '../value/value.ts';
import { isSentWithRelease, mapDocuments, type Release, type ReleaseObject } from './release.ts';

/** What prints a live object with all that is read of it. */
export const GET_COMMAND = '`kubectl get KIND NAME -o yaml --show-managed-fields`';

/** The values of an object's texts. */
export interface ReadObject {
  live: Value | undefined;
  /** That of the last step which is sent with the release, and its text. */
  manifest: Value | undefined;
  source: string | undefined;
  identity: Identity | undefined;
}

// A release is never changed in place, so an object that is the same one has the same texts.
const known = new WeakMap<ReleaseObject, ReadObject>();

export function readObject(object: ReleaseObject): ReadObject {
  const read = known.get(object) ?? readAfresh(object);
  known.set(object, read);
  return read;
}

function readAfresh({ live: liveText, previous, steps, named }: ReleaseObject): ReadObject {
  const live = valueIfReadable(liveText);
  const body = steps.findLast(isSentWithRelease)?.body;
  const manifest = valueIfReadable(body);
  const first = steps.find((step) => 'body' in step)?.body;
  const identity = identify(live) ?? identify(manifest ?? valueIfReadable(first ?? previous)) ?? named;
  return { live, manifest, source: typeof body === 'string' ? body : undefined, identity };
}

/** Prints every document that is still a value, since the page edits only text. */
export function asTyped(release: Release): Release<string> {
  return mapDocuments(release, (document) => (typeof document === 'string' ? document : printAfresh(document)));
}

export function hasText(document: unknown): boolean {
  return typeof document === 'string' ? /\S/.test(document) : document !== undefined;
}

/** Whether the user would lose anything with it. An object that only an error names holds no work. */
export function hasWork({ live, previous, steps, version }: ReleaseObject): boolean {
  return [live, previous, version].some(hasText) || steps.some((step) => step.op !== undefined || hasText(step.body));
}
