// Fixes in each tool's own terms. docs/tools.md names the sources.

import { argoCdAdvice } from './argocd/advice.ts';
import type { Advice, AdviceTopic } from './client.ts';
import { toolOfManager } from './clients.ts';
import type { Course } from './exchange.ts';
import { fluxAdvice, helmControllerAdvice } from './flux/advice.ts';
import { helmAdvice, helmLibraryAdvice } from './helm/advice.ts';
import { HELM_CONTROLLER } from './helm/chart.ts';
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
