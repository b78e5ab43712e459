import { stringIn } from '../../value/nested.ts';
import type { Client } from '../client.ts';
import { annotation, listedIn } from '../exchange.ts';
import { HOOK, isByHelmLibrary, isInCrdsFolder, settleCharts, signOfHelm } from './chart.ts';

export const helm: Client = {
  name: 'Helm',
  managers: /^helm$/,
  claims: isByHelmLibrary,
  whySkipped({ text, request }) {
    if (isInCrdsFolder(text))
      return "It is in the chart's `crds/` folder, which Helm installs once and never upgrades.";
    const events = listedIn(request.body, HOOK);
    const isIdle = events.length > 0 && !events.some((event) => /^(pre|post)-upgrade$/i.test(event));
    return isIdle ? 'It is a hook that Helm does not run on an upgrade.' : undefined;
  },
  recognise: (live, latest) => signOfHelm(live, latest, 'helm'),
  settle: settleCharts,
  leave: (live) =>
    stringIn(live, ...annotation('helm.sh/resource-policy')) === 'keep'
      ? { kept: true, why: 'It has left the chart, but `helm.sh/resource-policy: keep` saves it.' }
      : { kept: false, why: 'It has left the chart, so Helm deletes it once every other object is accepted.' },
};
