import type { Location } from '../../value/nested.ts';
import type { Cause } from '../refusal.ts';
import type { PendingWrite } from '../resource.ts';
import type { CheckNode, KindFacts, Requirement } from './catalog.ts';
import { RULES } from './rules/index.ts';
import { Site, type Validation } from './site.ts';

/** The refusals that a merge can cause. Most validation of single values is left out. */
export function validate(facts: KindFacts, pending: PendingWrite): Cause[] {
  const { object, old, subresource } = pending;
  const write: Validation = { ...pending, causes: [] };
  const root = new Site(write, object, []);
  const rules = RULES[facts.struct];
  const node = old && rules?.requiresOnlyOnCreate ? undefined : nodeAt(root, facts.checks);
  if (!subresource) checkStruct(facts.struct, root, node);
  else if (facts.status)
    checkStruct(
      `${pending.cluster.catalog.fieldsOf(facts.struct).status?.type}`,
      root.at('status'),
      nodeAt(root, node?.below?.status),
    );
  if (old) for (const check of (subresource ? rules?.statusChecks : rules?.updateChecks) ?? []) check(root);
  return write.causes;
}

function nodeAt(site: Site, index: number | undefined): CheckNode | undefined {
  return index === undefined ? undefined : site.write.cluster.catalog.checks[index];
}

function checkStruct(struct: string, site: Site, node: CheckNode | undefined): void {
  const rules = RULES[struct];
  for (const requirement of node?.required ?? []) checkRequirement(struct, site, requirement);
  for (const check of rules?.checks ?? []) check(site);
  site.write.cluster.catalog.forEachStruct(struct, site.value, (inner, _value, steps) => {
    const [field, ...within] = steps as [string, ...Location];
    if (site.location.length === 0 && (field === 'status' || field === 'metadata')) return;
    const shown = within.map((step) => (typeof step === 'string' ? `[${step}]` : step));
    const path = rules?.shownAs ? rules.shownAs(site, [field, ...shown]) : [field, ...shown];
    if (path) checkStruct(inner, site.at(steps, path), nodeAt(site, node?.below?.[field]));
  });
}

function checkRequirement(
  struct: string,
  site: Site,
  { unset, given = [], up = 0, path, complaint }: Requirement,
): void {
  const isSet = (key: string): boolean => isFieldSet(struct, site, key);
  if (unset.some(isSet) || !given.every(isSet)) return;
  const kept = site.shown.length - up;
  // The path was recorded for the first item of each list.
  const indexes = site.shown.slice(kept).filter((step) => typeof step === 'number');
  const shown = path.replaceAll('[0]', () => `[${indexes.shift() ?? 0}]`);
  const anchor = new Site(site.write, site.value, site.location, site.shown.slice(0, kept));
  anchor.complain('required', unset.length === 1 ? unset : [], complaint, { shown: shown ? [shown] : [] });
}

function isFieldSet(struct: string, site: Site, key: string): boolean {
  const facts = site.write.cluster.catalog.fieldsOf(struct)[key];
  // A pointer is set even when it points at a zero value.
  return facts?.keepsZero && facts.absent === undefined ? site.value[key] !== undefined : site.has(key);
}
