import type { Verb } from '../server/write-trace.ts';
import type { Value } from '../value/value.ts';
import { argoCd } from './argocd/client.ts';
import { sync } from './argocd/requests.ts';
import type { Client, Parting } from './client.ts';
import { type Exchange, type Invocation, sendMain } from './exchange.ts';
import { flux } from './flux/client.ts';
import { reconcile } from './flux/requests.ts';
import { helm } from './helm/client.ts';
import { upgrade } from './helm/requests.ts';
import { kubectl } from './kubectl/client.ts';
import { apply as kubectlApply } from './kubectl/requests.ts';
import { OPS, type ToolName, type WriteOp } from './ops.ts';
import { pulumi } from './pulumi/client.ts';
import { up } from './pulumi/requests.ts';
import { terraform } from './terraform/client.ts';
import { apply as terraformApply } from './terraform/requests.ts';

/** A tool that can drive another comes before it. */
export const CLIENTS: readonly Client[] = [flux, argoCd, helm, terraform, pulumi, kubectl];

const REQUESTS: Record<ToolName, (exchange: Exchange, invocation: Invocation, serverSide: boolean) => void> = {
  kubectl: kubectlApply,
  Helm: upgrade,
  'Argo CD': sync,
  Flux: reconcile,
  Terraform: terraformApply,
  Pulumi: up,
};

export function clientNamed(tool: ToolName | undefined): Client | undefined {
  return CLIENTS.find(({ name }) => name === tool);
}

/** The tool that writes under a manager's name by default. */
export function toolOfManager(manager: string): Client | undefined {
  return CLIENTS.find(({ managers }) => managers.test(manager));
}

/** Sends the requests that an op stands for. An op without a tool is the one request of its name. */
export function sendAs(op: WriteOp, exchange: Exchange, invocation: Invocation): void {
  const { tool, serverSide = false } = OPS[op];
  const skipped = clientNamed(tool)?.whySkipped?.(invocation, exchange.stored?.object);
  if (skipped) exchange.course.skipped = skipped;
  else if (tool) REQUESTS[tool](exchange, invocation, serverSide);
  else sendMain(exchange, { ...invocation.request, verb: op as Verb });
}

/** What becomes of a live object that is no longer among the manifests that an op sends. */
export function partingOf(op: WriteOp, live: Value | undefined): Parting {
  return (clientNamed(OPS[op].tool) ?? kubectl).leave(live);
}
