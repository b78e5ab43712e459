import type { Verb } from '../server/write-trace.ts';
import type { Value } from '../value/value.ts';
import { argoCd } from './argocd/client.ts';
import type { Client, Parting } from './client.ts';
import { type Exchange, type Invocation, sendMain } from './exchange.ts';
import { flux } from './flux/client.ts';
import { helm } from './helm/client.ts';
import { kubectl } from './kubectl/client.ts';
import { OPS, type ToolName, type WriteOp } from './ops.ts';
import { pulumi } from './pulumi/client.ts';
import { terraform } from './terraform/client.ts';

/** A tool that can drive another comes before it. */
export const CLIENTS: readonly Client[] = [flux, argoCd, helm, terraform, pulumi, kubectl];

export function clientNamed(tool: ToolName | undefined): Client | undefined {
  return CLIENTS.find(({ name }) => name === tool);
}

/** The tool that writes under a manager's name by default. */
export function toolOfManager(manager: string): Client | undefined {
  return CLIENTS.find(({ managers }) => managers.test(manager));
}

/** Sends the requests that an op stands for. An op without a tool is the one request of its name. */
export function sendAs(op: WriteOp, exchange: Exchange, invocation: Invocation): void {
  const client = clientNamed(OPS[op].tool);
  const skipped = client?.whySkipped?.(invocation, exchange.stored?.object);
  if (skipped) exchange.course.skipped = skipped;
  else if (client) client.ops[op]?.(exchange, invocation);
  else sendMain(exchange, { ...invocation.request, verb: op as Verb });
}

/** What becomes of a live object that is no longer among the manifests that an op sends. */
export function partingOf(op: WriteOp, live: Value | undefined): Parting {
  return (clientNamed(OPS[op].tool) ?? kubectl).leave(live);
}
