// Fixes in each tool's own terms. docs/tools.md names the sources.

import { getIn, stringIn, withIn } from '../value/nested.ts';
import type { ValueMap } from '../value/value.ts';
import { argoCdAdvice } from './argocd/advice.ts';
import type { Advice, AdviceTopic } from './client.ts';
import { toolOfManager } from './clients.ts';
import { type Course, UNKNOWN_NAME } from './exchange.ts';
import { fluxAdvice, helmControllerAdvice } from './flux/advice.ts';
import { helmAdvice, helmLibraryAdvice } from './helm/advice.ts';
import { HELM_CONTROLLER, MANAGED_BY, RELEASE_NAME, RELEASE_NAMESPACE } from './helm/chart.ts';
import { OPS, type Op, type ToolName } from './ops.ts';
import { pulumiAdvice } from './pulumi/advice.ts';
import { terraformAdvice } from './terraform/advice.ts';

interface Sender {
  op: Op;
  manager?: string;
  force?: boolean;
}

const ADVICE: Partial<Record<ToolName, Advice>> = {
  Helm: helmAdvice,
  'Argo CD': argoCdAdvice,
  Flux: fluxAdvice,
  Terraform: terraformAdvice,
  Pulumi: pulumiAdvice,
};

/** How to do something in the tool that sends a step. A bare request stands for the tool whose manager it has. */
export function adviceFor({ op, manager = '' }: Sender, topic: string): { tool: ToolName; advice: string } | undefined {
  const tool = (manager === HELM_CONTROLLER ? undefined : OPS[op].tool) ?? toolOfManager(manager)?.name;
  const advice = adviceOf(tool, manager)?.on[topic as AdviceTopic];
  return tool && advice ? { tool, advice } : undefined;
}

/** The command with which a tool sends a step as it ran. Absent where kubectl can send it, or the tool has none. */
export function nextCommand({ step, sent }: Pick<Course, 'sent'> & { step: Sender }): string | undefined {
  const { tool, serverSide = false } = OPS[step.op];
  return tool && adviceOf(tool, step.manager)?.command?.({ sent, serverSide, force: step.force === true });
}

function adviceOf(tool: ToolName | undefined, manager: string | undefined): Advice | undefined {
  if (manager === HELM_CONTROLLER) return helmControllerAdvice;
  return tool === 'Helm' && manager !== OPS['helm-upgrade'].manager ? helmLibraryAdvice : tool && ADVICE[tool];
}

/** The merge patch after which Helm's ownership check lets an object into the Helm release. */
export function adoptionPatch({ sent }: Pick<Course, 'sent'>): ValueMap {
  const patch = [MANAGED_BY, RELEASE_NAMESPACE].reduce(
    (result, marker) => withIn(result, marker, getIn(sent, marker)),
    {},
  );
  const name = stringIn(sent, ...RELEASE_NAME);
  return withIn(patch, RELEASE_NAME, name === UNKNOWN_NAME ? 'RELEASE' : name);
}
