import { kindDefinedBy, kindKey, liveness } from '../cluster/identity.ts';
import { groupsOf } from '../value/group-by.ts';
import type { Candidate } from './intake-types.ts';

/** A live object, the manifests to apply to it, or both. */
export interface Pair {
  live?: Candidate;
  manifests: Candidate[];
}

/** Pairs by group, kind, namespace and name. A manifest without a namespace matches any, unless one is given. */
export function pairObjects(candidates: readonly Candidate[], namespace = ''): Pair[] {
  const namespaceOf = ({ identity }: Candidate): string => identity?.namespace ?? '';
  const pairs = new Map<Candidate, Pair>();
  for (const namesakes of groupsOf(candidates, nameKey)) {
    const lives = new Map(
      groupsOf(namesakes, namespaceOf)
        .flatMap(chooseLive)
        .map((live) => [namespaceOf(live), live]),
    );
    const creates = new Map<string, Candidate>();
    for (const live of lives.values()) pairs.set(live, { live, manifests: [] });
    for (const candidate of namesakes) {
      if (pairs.has(candidate)) continue;
      if (candidate.role === 'live') {
        pairs.set(candidate, { live: candidate, manifests: [] });
        continue;
      }
      const wanted = namespaceOf(candidate) || namespace;
      const exact = lives.get(wanted) ?? lives.get('');
      const targets = wanted ? [exact ?? []].flat() : [...lives.values()];
      if (targets.length === 0 && !creates.has(wanted)) {
        creates.set(wanted, candidate);
        pairs.set(candidate, { manifests: [] });
      }
      for (const target of targets.length > 0 ? targets : [creates.get(wanted) as Candidate])
        pairs.get(target)?.manifests.push(candidate);
    }
  }
  const ordered = withoutSchemas(candidates.flatMap((candidate) => pairs.get(candidate) ?? []));
  return joinIfOnlyTwo(ordered).sort(
    (left, right) => Number(left.manifests.length === 0) - Number(right.manifests.length === 0),
  );
}

/** Nameless objects are all different. */
function nameKey(candidate: Candidate): unknown {
  return candidate.identity?.name ? `${kindKey(candidate.identity)}/${candidate.identity.name}` : candidate;
}

/** Of several copies of one object, the one most like a server's is live. An edited export is then a manifest. */
function chooseLive(copies: readonly Candidate[]): Candidate[] {
  const rank = ({ role, value }: Candidate): number => (role === undefined ? liveness(value) : role === 'live' ? 3 : 0);
  return copies
    .filter(rank)
    .sort((left, right) => rank(right) - rank(left))
    .slice(0, 1);
}

/** A CRD on one side only is there for its schema, unless it is all there is, or is an unused part of a release. */
function withoutSchemas(pairs: Pair[]): Pair[] {
  const firstOf = ({ live, manifests }: Pair): Candidate => manifests[0] ?? (live as Candidate);
  const others = pairs.map(firstOf).filter(({ value }) => !kindDefinedBy(value));
  const usedKinds = new Set(others.map(({ identity }) => identity && kindKey(identity)));
  const releases = new Set(others.map(({ origin }) => origin.file));
  return pairs.filter((pair) => {
    const { value, origin } = firstOf(pair);
    const defined = kindDefinedBy(value);
    if (!defined || others.length === 0) return true;
    return pair.live ? pair.manifests.length > 0 : releases.has(origin.file) && !usedKinds.has(defined);
  });
}

/** One live object and one manifest were meant for each other, so their difference is a mistake and not a create. */
function joinIfOnlyTwo(pairs: Pair[]): Pair[] {
  const live = pairs.find(({ manifests }) => manifests.length === 0)?.live;
  const create = pairs.find((pair) => !pair.live);
  return pairs.length === 2 && live && create?.manifests.length === 1 ? [{ live, manifests: create.manifests }] : pairs;
}
