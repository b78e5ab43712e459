// Which tool sends a release, and as whom.

import { groupBy, groupsOf } from '../value/group-by.ts';
import type { Client, ObjectEvidence, Sign } from './client.ts';
import { clientNamed, toolOfManager } from './clients.ts';
import { isFromChart } from './helm/chart.ts';
import { helm } from './helm/client.ts';
import { kubectl } from './kubectl/client.ts';
import { OPS, type PartOf, type ToolName, type WriteOp } from './ops.ts';
import { clientOf, deployerOf, seenOwners, signsOf } from './signs.ts';

/** What is known besides the objects. */
export interface SenderHints {
  /** The user's choices. */
  op?: WriteOp;
  manager?: string;
  force?: boolean;
  /** The tool that printed an error, and the managers that the error conflicts with. */
  tool?: ToolName;
  conflictsWith?: readonly string[];
  /** The error is one that only a server-side apply gives. */
  serverSide?: boolean;
  /** The Helm release, Kustomization or Application that a tool's output names. */
  partOf?: PartOf;
}

/** How an object is sent. All but `reason` are keys of its step. */
export interface Recognition extends Pick<Sign, 'op' | 'manager' | 'subresource' | 'partOf'> {
  /** One line on what was recognised and why. It is empty where nothing was. */
  reason: string;
}

/** How each object of a release is sent: as the user chose, else as the error, the object and the others show. */
export function recognise(objects: readonly ObjectEvidence[], hints: SenderHints = {}): Recognition[] {
  const own = objects.map((object) => signsOf(object).find((sign) => fits(sign, hints)));
  const usual = usualSign(objects, own, hints);
  const signed = objects.map((object, index) => {
    const sign = own[index];
    // A release is sent by one tool, whoever wrote an object before. Only another tool's own objects stand apart.
    const standsApart =
      sign &&
      (deployerOf(usual) ? deployerOf(sign) && (clientOf(sign) === clientOf(usual) || !isFromChart(object)) : true);
    return { ...object, index, sign: standsApart ? sign : usual };
  });
  const result: Recognition[] = [];
  for (const [client, members] of groupBy(signed, ({ sign }) => clientOf(sign))) {
    const settled = client?.settle?.(members) ?? members.map(({ sign }) => sign);
    for (const [position, { index }] of members.entries()) result[index] = withHints(settled[position] as Sign, hints);
  }
  return result;
}

/** Whether a sign agrees with what the user chose and with the error. */
function fits(sign: Sign, { op, manager, tool, conflictsWith = [] }: SenderHints): boolean {
  const chosenTool = op && OPS[op].tool;
  if (chosenTool && OPS[sign.op].tool !== chosenTool) return false;
  if (manager !== undefined || chosenTool) return sign.manager === (manager ?? sign.manager);
  if (tool && tool !== kubectl.name) return OPS[sign.op].tool === tool || toolOfManager(sign.manager)?.name === tool;
  if (tool && deployerOf(sign)) return false;
  const alwaysForces = toolOfManager(sign.manager)?.reconciles;
  return conflictsWith.length === 0 || !(alwaysForces || conflictsWith.includes(sign.manager));
}

/** How the objects are sent that show nothing themselves. */
function usualSign(objects: readonly ObjectEvidence[], own: readonly (Sign | undefined)[], hints: SenderHints): Sign {
  const signs = own.filter((sign) => sign !== undefined);
  const deployed = commonest(signs.filter(deployerOf));
  if (deployed) return deployed;
  const { op, manager, tool, conflictsWith = [] } = hints;
  const named = clientNamed(op && OPS[op].tool) ?? (manager === undefined ? clientNamed(tool) : toolOfManager(manager));
  if (named && named !== kubectl) return signOfTool(named, op || manager ? '' : 'it printed the error', manager);

  const charted = objects.filter(isFromChart);
  const byHelm = signOfTool(helm, 'the manifests were rendered from a chart');
  // A chart's output may be piped to kubectl.
  if (charted.length > 0 && signs.length * 2 <= charted.length && fits(byHelm, hints)) return byHelm;
  const isRuledOut = conflictsWith.includes(OPS.apply.manager) && objects.some(isAppliedByKubectl);
  return (
    commonest(signs) ?? {
      op: 'kubectl-apply-server-side',
      manager: isRuledOut ? 'unknown' : OPS.apply.manager,
      evidence: '',
    }
  );
}

function isAppliedByKubectl({ live }: ObjectEvidence): boolean {
  return seenOwners(live).some(
    ({ manager, operation, subresource }) => manager === OPS.apply.manager && operation === 'Apply' && !subresource,
  );
}

function signOfTool(client: Client, evidence: string, manager?: string): Sign {
  const [first] = Object.keys(client.ops) as [WriteOp];
  // A tool's manager may drive another tool.
  const op = (manager && client.recognise({}, { manager, operation: 'Apply' }, true)?.op) || first;
  return { op, manager: OPS[op].manager, evidence };
}

function commonest(signs: readonly Sign[]): Sign | undefined {
  const groups = groupsOf(signs, ({ op, manager, partOf }) => `${op} ${manager} ${partOf?.name}`);
  return groups.sort((left, right) => right.length - left.length)[0]?.[0];
}

/** A name that no person would give to kubectl. */
const CONTROLLER = /controller|operator|injector|webhook|^manager$|\//;

function withHints(sign: Sign, hints: SenderHints): Recognition {
  const manager =
    hints.manager ??
    (hints.op && hints.op !== sign.op && !keepsManager(sign, hints.op) ? OPS[hints.op].manager : sign.manager);
  const op = hints.op ?? opFor(sign, hints);
  const partOf = !deployerOf({ ...sign, op })
    ? undefined
    : hints.partOf
      ? { ...sign.partOf, ...hints.partOf }
      : sign.partOf;
  const subresource = OPS[op].subresources && sign.subresource;
  const named = manager === OPS[op].manager && OPS[op].tool ? OPS[op].label : `${OPS[op].label} as \`${manager}\``;
  const reason = sign.evidence && !hints.op ? `${named}, since ${sign.evidence}.` : '';
  return { op, manager, ...(subresource && { subresource }), ...(partOf && { partOf }), reason };
}

/** The bare apply, and a tool's other mode, are asked about as whoever sends the object now. */
function keepsManager(sign: Sign, op: WriteOp): boolean {
  return OPS[op].tool ? deployerOf(sign) !== undefined : OPS[op].serverSide === true;
}

function opFor(sign: Sign, { manager, force, serverSide, conflictsWith = [] }: SenderHints): WriteOp {
  const deployer = deployerOf(sign);
  if (!deployer && manager !== undefined) return CONTROLLER.test(manager) ? 'apply' : 'kubectl-apply-server-side';
  // Only a server-side apply can conflict, or be forced.
  const isServerSide = serverSide || force || conflictsWith.length > 0;
  return deployer && isServerSide ? (Object.keys(deployer.ops)[0] as WriteOp) : sign.op;
}
