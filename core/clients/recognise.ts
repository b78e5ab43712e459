// Which tool sends a release, and as whom.

import { groupBy, groupsOf } from '../value/group-by.ts';
import { isMap } from '../value/value.ts';
import type { Client, ObjectEvidence, Sign } from './client.ts';
import { clientNamed, toolOfManager } from './clients.ts';
import { isFromChart } from './helm/chart.ts';
import { helm } from './helm/client.ts';
import { kubectl } from './kubectl/client.ts';
import { OPS, type PartOf, serverSideOpOf, type ToolName, type WriteOp } from './ops.ts';
import { changesFieldsOf, clientOf, deployerOf, signsOf } from './signs.ts';

/** What is known besides the objects. */
export interface SenderHints {
  /** The user's choices. */
  op?: WriteOp;
  manager?: string;
  force?: boolean;
  subresource?: string;
  /** The tool that printed an error, and the managers that the error conflicts with. */
  tool?: ToolName;
  conflictsWith?: readonly string[];
  /** Those of them that applied. An applier never conflicts with itself, though it may with its own updates. */
  conflictsWithApplier?: readonly string[];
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
  const own = objects.map((object) => signsOf(object).find((sign) => fits(sign, object, hints)));
  const usual = usualSign(objects, own, hints);
  const signed = objects.map((object, index) => {
    const sign = own[index];
    // The release's tool sends an object whoever wrote it before, unless another tool deploys it from outside a chart.
    const isOwnTool = sign && deployerOf(sign) && (clientOf(sign) === clientOf(usual) || !isFromChart(object));
    return { ...object, index, sign: sign && (isOwnTool || !deployerOf(usual)) ? sign : usual };
  });
  const result: Recognition[] = [];
  for (const [client, members] of groupBy(signed, ({ sign }) => clientOf(sign))) {
    const settled = client?.settle?.(members) ?? members.map(({ sign }) => sign);
    for (const [position, { index }] of members.entries()) result[index] = withHints(settled[position] as Sign, hints);
  }
  return result;
}

/** Whether a sign agrees with what the user chose and with the error. */
function fits(sign: Sign, object: ObjectEvidence, hints: SenderHints): boolean {
  const { op, manager, subresource, tool, conflictsWith = [] } = hints;
  if (subresource ? sign.subresource !== subresource : sign.subresource && !hasOnlyStatus(object)) return false;
  const chosenTool = op && OPS[op].tool;
  if (chosenTool && OPS[sign.op].tool !== chosenTool) return false;
  if (manager !== undefined || chosenTool) return sign.manager === (manager ?? sign.manager);
  if (hints.conflictsWithApplier?.includes(sign.manager)) return false;
  if (tool && tool !== kubectl.name) return OPS[sign.op].tool === tool || toolOfManager(sign.manager)?.name === tool;
  const alwaysForces = OPS[serverSideOpOf(toolOfManager(sign.manager)?.name)].force === 'always';
  if (conflictsWith.length > 0 && (alwaysForces || conflictsWith.includes(sign.manager))) return false;
  // kubectl ran under a tool's name if it changed that tool's fields and did not conflict with it.
  return !tool || !deployerOf(sign) || (conflictsWith.length > 0 && changesFieldsOf(sign.manager, object));
}

function hasOnlyStatus({ manifest }: ObjectEvidence): boolean {
  return isMap(manifest) && Object.keys(manifest).every((key) => /^(apiVersion|kind|metadata|status)$/.test(key));
}

/** How the objects are sent that show nothing themselves. */
function usualSign(objects: readonly ObjectEvidence[], own: readonly (Sign | undefined)[], hints: SenderHints): Sign {
  const signs = own.filter((sign) => sign !== undefined);
  const deployed = commonest(signs.filter(deployerOf));
  if (deployed) return deployed;
  const { op, manager, tool } = hints;
  const named = clientNamed(op && OPS[op].tool) ?? (manager === undefined ? clientNamed(tool) : toolOfManager(manager));
  if (named && named !== kubectl) return signOfTool(named, op || manager ? '' : 'it printed the error', manager);

  const charted = objects.filter(isFromChart);
  const byHelm = signOfTool(helm, 'the manifests were rendered from a chart');
  // A chart's output may be piped to kubectl.
  if (charted.length > 0 && signs.length * 2 <= charted.length && fits(byHelm, {}, hints)) return byHelm;
  return commonest(signs) ?? { op: 'kubectl-apply-server-side', manager: OPS.apply.manager, evidence: '' };
}

function signOfTool(client: Client, evidence: string, manager?: string): Sign {
  // The manager can decide the op: Flux's helm-controller sends Helm's.
  const op =
    (manager && client.recognise({}, { manager, operation: 'Apply' }, true)?.op) || serverSideOpOf(client.name);
  return { op, manager: OPS[op].manager, evidence };
}

function commonest(signs: readonly Sign[]): Sign | undefined {
  const groups = groupsOf(signs, ({ op, manager, partOf }) => `${op} ${manager} ${partOf?.name}`);
  return groups.sort((left, right) => right.length - left.length)[0]?.[0];
}

/** A name that no person would give to kubectl. */
const CONTROLLER = /controller|operator|injector|webhook|^manager$|\//;

function withHints(sign: Sign, hints: SenderHints): Recognition {
  const op = hints.op ?? opFor(sign, hints);
  const likely = managerFor(sign, op);
  const manager = hints.manager ?? (!hints.op && hints.conflictsWithApplier?.includes(likely) ? 'unknown' : likely);
  const partOf = hints.partOf ? { ...sign.partOf, ...hints.partOf } : sign.partOf;
  const named = manager === OPS[op].manager && OPS[op].tool ? OPS[op].label : `${OPS[op].label} as \`${manager}\``;
  return {
    op,
    manager,
    ...(sign.subresource && OPS[op].subresources && { subresource: sign.subresource }),
    ...(partOf && deployerOf({ op }) && { partOf }),
    reason: sign.evidence && !hints.op ? `${named}, since ${sign.evidence}.` : '',
  };
}

function opFor(sign: Sign, { manager, force, subresource, serverSide, conflictsWith = [] }: SenderHints): WriteOp {
  const deployer = deployerOf(sign);
  if (!deployer) {
    if (manager === undefined) return sign.op;
    return CONTROLLER.test(manager) ? 'apply' : 'kubectl-apply-server-side';
  }
  if (subresource) return 'apply';
  // Only a server-side apply can conflict, or be forced.
  return serverSide || force || conflictsWith.length > 0 ? serverSideOpOf(deployer.name) : sign.op;
}

/** The bare apply, and a tool's other mode, are asked about as whoever sends the object now. */
function managerFor(sign: Sign, op: WriteOp): string {
  const isSameSender = op === sign.op || (OPS[op].tool ? deployerOf(sign) : OPS[op].serverSide);
  return isSameSender ? sign.manager : OPS[op].manager;
}
