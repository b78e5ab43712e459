import { stringIn } from '../../value/nested.ts';
import { type Client, signOfEntry } from '../client.ts';
import { annotation } from '../exchange.ts';

const FIELD_MANAGER = annotation('pulumi.com/patchFieldManager');
export const MANAGERS = /^pulumi-(resource-)?kubernetes/;

export const pulumi: Client = {
  name: 'Pulumi',
  managers: MANAGERS,
  recognise(live, latest) {
    const named = stringIn(live, ...FIELD_MANAGER);
    if (named) return { op: 'pulumi-up', manager: named, evidence: "the live object has Pulumi's annotation" };
    return latest && { op: 'pulumi-up', ...signOfEntry(latest) };
  },
  leave: () => ({ kept: false, why: 'It has left the program, so Pulumi deletes it, unless it has `retainOnDelete`.' }),
};
