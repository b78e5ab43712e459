import { type Advice, nameOr } from '../client.ts';
import { applicationOf } from './client.ts';

export const argoCdAdvice: Advice = {
  on: {
    force:
      'With the sync option `ServerSideApply=true`, Argo CD always forces. Not `Replace=true` or `Force=true`: those replace the object, or delete and recreate it.',
    edit: 'Make the edit in Git.',
    leave:
      'Remove it in Git. Or keep it there, list it under `spec.ignoreDifferences`, and set the sync option `RespectIgnoreDifferences=true`, so that a sync sends the live value.',
    migrate:
      "Argo CD does this for `kubectl-client-side-apply` unless `ClientSideApplyMigration=false`. Name another manager in the Application's annotation `argocd.argoproj.io/client-side-apply-migration-manager`.",
    recreate:
      'Delete the object, and sync again. The sync options `Force=true,Replace=true` would delete it and create it again on every sync.',
  },
  command({ sent, serverSide }) {
    // The tracking id has `namespace_name` for an Application outside Argo CD's own namespace.
    const name = applicationOf(sent)?.name.replace('_', '/');
    return `argocd app sync ${nameOr('APPLICATION', name)}${serverSide ? ' --server-side' : ''}`;
  },
};
