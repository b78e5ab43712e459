// Stands in for the core's kinds.ts in the worker: see ../build/split-kinds.ts. Whatever is asked about a struct is
// asked after its kind was read from the catalog, so that read is where the kind's part is loaded.

import type { CatalogFacts, KindFacts } from '../../core/cluster/builtin/catalog.ts';
import { factsIn, withChanges } from '../../core/cluster/builtin/catalog-changes.ts';
import type * as Kinds from '../../core/cluster/builtin/kinds.ts';
import { DEFAULT_VERSION } from '../../core/cluster/versions.ts';
import { onDemand, preloaded } from './load-on-demand.ts';

/** What some kinds need besides the first part, in every version. */
export type KindsPart = Pick<typeof Kinds, 'CHANGES' | 'PROBED' | 'RULES'>;

/** Past this many round trips, all kinds at once come sooner. */
const MOST_PARTS = 3;

export const kindIn = (id: string): string => id.slice(id.indexOf(' ') + 1);

export function kindsOnDemand(
  idsByVersion: Record<string, string[]>,
  first: KindsPart,
  fetchers: Record<string, () => Promise<KindsPart>>,
  fetchAll: () => Promise<KindsPart>,
): Omit<typeof Kinds, 'CHANGES'> {
  const parts = new Map(Object.entries(fetchers).map(([kind, fetch]) => [kind, onDemand(fetch)]));
  const all = preloaded(fetchAll);
  const firstFacts = factsIn(first.CHANGES, DEFAULT_VERSION);
  const [PROBED, RULES] = [{ ...first.PROBED }, { ...first.RULES }];

  function partWith(id: string): KindsPart {
    const own = parts.get(kindIn(id));
    const fetched = [...parts.values()].filter(({ module }) => module).length;
    return all.module ?? own?.module ?? (own && fetched < MOST_PARTS ? own : all).get();
  }

  function factsOf(version: string): CatalogFacts {
    const { kinds, structs } = factsIn(first.CHANGES, version);
    const facts: CatalogFacts = { kinds: {}, structs };

    function add(part: KindsPart): void {
      Object.assign(PROBED, withChanges(PROBED, part.PROBED));
      Object.assign(RULES, part.RULES);
      const added = factsIn(part.CHANGES, version, firstFacts);
      Object.assign(kinds, added.kinds);
      // A part leaves the structs of other kinds as the first part has them.
      for (const [name, struct] of Object.entries(added.structs))
        if (struct !== firstFacts.structs[name]) structs[name] = struct;
    }

    for (const id of idsByVersion[version] ?? []) {
      const get = (): KindFacts | undefined => {
        if (!kinds[id]) add(partWith(id));
        return kinds[id];
      };
      Object.defineProperty(facts.kinds, id, { enumerable: true, get });
    }
    return facts;
  }

  return { ALL_KINDS: [...new Set(Object.values(idsByVersion).flat())], PROBED, RULES, factsOf };
}
