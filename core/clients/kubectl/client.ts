import { KUBECTL } from '../../server/last-applied.ts';
import { type Client, signOfEntry } from '../client.ts';

export const kubectl: Client = {
  name: 'kubectl',
  managers: /^kubectl(-client-side-apply)?$/,
  // A client-side apply cannot conflict, so the question about one is nearly always the move to server-side apply.
  recognise(_live, latest) {
    if (!latest) return undefined;
    const sign = { ...signOfEntry(latest), op: 'kubectl-apply-server-side', manager: KUBECTL } as const;
    if (latest.operation === 'Apply') return sign;
    return { ...sign, evidence: 'this asks about the move from client-side `kubectl-apply`, which has sent it so far' };
  },
  leave: () => ({ kept: true, why: 'An apply deletes no object, unless it is told to prune.' }),
};
