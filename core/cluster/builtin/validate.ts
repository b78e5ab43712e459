import { getIn, stringIn } from '../../value/nested.ts';
import { holdsPlaceholder } from '../../value/placeholder.ts';
import { groupOf } from '../identity.ts';
import { type Cause, type CauseCode, invalid } from '../refusal.ts';
import type { PendingWrite } from '../resource.ts';
import type { KindFacts } from './catalog.ts';
import { RULES } from './kinds.ts';
import { checkValues, complainOf, isEcho, isUnmet, type Place, placeBelow, rootPlace } from './probed.ts';
import { Site } from './site.ts';

/** Checks a built-in object: by what the probe found at each place in it, and by the rule table of each struct. */
export function validate(facts: KindFacts, pending: PendingWrite): Cause[] {
  const { object, old, subresource } = pending;
  const found = checkObject(facts, pending);
  // The server took the live object, so what it shares with the new one is allowed there, by a gate or for its age.
  const tolerated = new Set(
    found.length > 0 && old ? checkObject(facts, { ...pending, object: old, requested: old }).map(gistOf) : [],
  );
  // A finalizer is checked anew, though another endpoint may have let it in.
  const stands = (cause: Cause): boolean =>
    (cause.location[1] === 'finalizers' && cause.location[0] === 'metadata') || !tolerated.has(gistOf(cause));
  const write = { ...pending, causes: found.filter(stands) };
  const rules = RULES[facts.struct];
  if (old)
    for (const check of (subresource ? rules?.statusChecks : rules?.updateChecks) ?? [])
      check(new Site(write, object, []));
  // A masked value stands for one that was well formed.
  const causes = write.causes.filter(
    ({ code, location }) => !(OF_ONE_VALUE.includes(code) && holdsPlaceholder(getIn(object, location))),
  );
  const first = causes.filter((cause) => rules?.comesFirst?.(cause, pending));
  if (first.length === 0) return causes;
  const kind = { kind: `${object.kind}`, group: groupOf(`${object.apiVersion}`) };
  throw invalid(kind, stringIn(object, 'metadata', 'name') ?? '', first);
}

const OF_ONE_VALUE: readonly CauseCode[] = ['malformed', 'not-allowed', 'out-of-range'];

function gistOf({ message }: Cause): string {
  return message.replace(/\[\d+]/g, '');
}

function checkObject({ struct, status }: KindFacts, pending: PendingWrite): Cause[] {
  const { object, old, subresource, cluster } = pending;
  const root = new Site({ ...pending, causes: [] }, object, []);
  const probed = rootPlace(cluster.minor, struct);
  // Every write may change the metadata.
  const ofMetadata = probed?.values?.filter(({ field }) => field.startsWith('metadata.'));
  if (!subresource)
    checkStruct(struct, root, old && RULES[struct]?.probedOnlyOnCreate ? { values: ofMetadata } : probed);
  else if (status) {
    checkStruct(`${cluster.catalog.fieldsOf(struct).status?.type}`, root.at('status'), placeBelow(probed, 'status'));
    for (const rule of ofMetadata ?? [])
      if (root.has(rule.field) && !RULES[struct]?.ignores?.(root, rule.field)) checkValues(root, rule);
  }
  return root.write.causes;
}

function checkStruct(struct: string, site: Site, place: Place | undefined): void {
  const rules = RULES[struct];
  const { catalog } = site.write.cluster;
  const looksAt = (field: string): boolean => !rules?.ignores?.(site, field);
  catalog.forEachStruct(struct, site.value, (inner, value, steps) => {
    const field = `${steps[0]}`;
    if (field === 'status' || inner === 'ObjectMeta' || !looksAt(field)) return;
    const usual = typeof steps[1] === 'string' ? [field, `[${steps[1]}]`] : steps;
    const shown = rules?.shownAs ? rules.shownAs(site, usual) : usual;
    if (shown) checkStruct(inner, new Site(site.write, value, steps, shown, site), placeBelow(place, field));
  });
  for (const requirement of place?.required ?? [])
    if (isUnmet(requirement, catalog.fieldsOf(struct), site) && requirement.unset.every(looksAt))
      complainOf(requirement, site);
  for (const rule of place?.values ?? [])
    if (site.get(rule.field) !== undefined && looksAt(rule.field) && !isEcho(rule, place)) checkValues(site, rule);
  for (const check of rules?.checks ?? []) check(site);
}
