import { equal } from '../../../value/compare.ts';
import { type Location, listIn, mapIn } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { ipFamilyOf } from '../../formats.ts';
import { Refusal } from '../../refusal.ts';
import { assign, editEach, fill, read, structsAt } from './edits.ts';
import type { Preparation } from './rules.ts';

// These follow pkg/registry/core/service: storage/alloc.go, storage/storage.go and strategy.go.

const hasClusterIp = (spec: ValueMap): boolean => spec.type !== 'ExternalName';
const hasNodePorts = (spec: ValueMap): boolean => spec.type === 'NodePort' || spec.type === 'LoadBalancer';
const isLoadBalancer = (spec: ValueMap): boolean => spec.type === 'LoadBalancer';
const getsNodePorts = (spec: ValueMap): boolean =>
  spec.type === 'NodePort' || (isLoadBalancer(spec) && spec.allocateLoadBalancerNodePorts !== false);
export const hasHealthPort = (spec: ValueMap): boolean =>
  isLoadBalancer(spec) && spec.externalTrafficPolicy === 'Local';
export const isExternal = (spec: ValueMap): boolean =>
  hasNodePorts(spec) || (spec.type === 'ClusterIP' && spec.externalIPs !== undefined);

/** Fields that go away with the type that needed them, unless the same write changes them. */
const TYPE_DEPENDENT: [needed: (spec: ValueMap) => boolean, ...fields: string[]][] = [
  [hasClusterIp, 'clusterIP', 'clusterIPs'],
  [hasClusterIp, 'ipFamilies'],
  [hasClusterIp, 'ipFamilyPolicy'],
  [hasHealthPort, 'healthCheckNodePort'],
  [isLoadBalancer, 'allocateLoadBalancerNodePorts'],
  [isLoadBalancer, 'loadBalancerClass'],
  [isExternal, 'externalTrafficPolicy'],
];

export function prepareService({ object, old }: Preparation): ValueMap {
  const before = mapIn(old, 'spec');
  let spec = mapIn(object, 'spec') ?? {};
  if (before) spec = withAllocationsOf(before, spec);
  spec = withClusterIpsInStep(before, spec);
  if (hasClusterIp(spec)) spec = withIpFamilies(before, spec);
  if (before) spec = withoutStaleFields(before, spec);
  // The server hides this from every reader of such a Service, once it has passed validation.
  if (!hasClusterIp(spec) && /^(Cluster|Local)$/.test(`${spec.internalTrafficPolicy}`))
    spec = assign(spec, { internalTrafficPolicy: undefined });
  if (!before && getsNodePorts(spec)) spec = withSharedNodePorts(spec);
  return assign(object, { spec, ...(!isLoadBalancer(spec) && { 'status.loadBalancer': {} }) });
}

/** An address or a port that the cluster would choose stays absent. A family that it would choose is taken to be IPv4. */
export function allocatedInService({ object, sent, old }: Preparation): Location[] {
  const spec = mapIn(object, 'spec') ?? {};
  const familiesShown = [sent, old].some((service) => read(service, 'spec.ipFamilies'));
  const mayGainFamily =
    spec.ipFamilyPolicy !== 'SingleStack' &&
    listIn(spec, 'ipFamilies')?.length === 1 &&
    spec.ipFamilyPolicy !== read(old, 'spec.ipFamilyPolicy');
  const ports = getsNodePorts(spec) ? structsAt(spec, 'ports') : [];
  return [
    ...(hasClusterIp(spec) && !spec.clusterIP ? [['clusterIP'], ['clusterIPs']] : []),
    ...(hasClusterIp(spec) && (!familiesShown || mayGainFamily) ? [['ipFamilies']] : []),
    ...(hasHealthPort(spec) && !spec.healthCheckNodePort ? [['healthCheckNodePort']] : []),
    ...ports.flatMap((port, index) => (port.nodePort ? [] : [['ports', index, 'nodePort']])),
  ].map((location) => ['spec', ...location]);
}

/** What the cluster once allocated stays when a write leaves it out. */
function withAllocationsOf(before: ValueMap, sent: ValueMap): ValueMap {
  const stillNeeds = (needed: (spec: ValueMap) => boolean): boolean => needed(before) && needed(sent);
  let spec = sent;
  if (stillNeeds(hasClusterIp)) spec = fill(spec, { clusterIP: before.clusterIP, clusterIPs: before.clusterIPs });
  if (stillNeeds(hasHealthPort)) spec = fill(spec, { healthCheckNodePort: before.healthCheckNodePort });
  if (!stillNeeds(getsNodePorts)) return spec;
  const taken = new Set(structsAt(spec, 'ports').map((port) => port.nodePort));
  const byName = new Map(structsAt(before, 'ports').map((port) => [port.name, port.nodePort]));
  return editEach(spec, 'ports', (port) =>
    taken.has(byName.get(port.name)) ? port : fill(port, { nodePort: byName.get(port.name) }),
  );
}

/** On an update, the allocator notices this after it has checked the addresses, and before validation does. */
export function refuseRepeatedNodePort(spec: ValueMap): void {
  if (!hasNodePorts(spec)) return;
  const seen = new Set<string>();
  for (const [index, { protocol, nodePort }] of structsAt(spec, 'ports').entries()) {
    const message = `duplicate nodePort: {${protocol} ${nodePort}}`;
    const location = ['spec', 'ports', index, 'nodePort'];
    if (seen.has(message))
      throw new Refusal(message, [{ code: 'duplicate-value', message, within: 'result', location }]);
    if (nodePort) seen.add(message);
  }
}

/** On a create, ports with one number and different protocols share a node port. */
function withSharedNodePorts(spec: ValueMap): ValueMap {
  const chosen = new Map(
    structsAt(spec, 'ports')
      .filter((port) => port.nodePort)
      .toReversed()
      .map((port) => [port.port, port.nodePort]),
  );
  return editEach(spec, 'ports', (port) => fill(port, { nodePort: chosen.get(port.port) }));
}

/** `clusterIP` is the first of `clusterIPs`, which follows it when only it was written. */
function withClusterIpsInStep(before: ValueMap | undefined, spec: ValueMap): ValueMap {
  const single = spec.clusterIP && [spec.clusterIP];
  if (!before || before.clusterIP === spec.clusterIP) return fill(spec, { clusterIPs: single });
  return equal(before.clusterIPs, spec.clusterIPs) ? assign(spec, { clusterIPs: single }) : spec;
}

/** A cluster is taken to have one family, IPv4, unless the Service shows otherwise. */
function withIpFamilies(before: ValueMap | undefined, sent: ValueMap): ValueMap {
  const everyFamily = sent.clusterIP === 'None' && !sent.selector;
  const kept = before?.ipFamilyPolicy;
  const spec = fill(sent, { ipFamilyPolicy: kept ?? (everyFamily ? 'RequireDualStack' : 'SingleStack') });
  const addresses = (listIn(spec, 'clusterIPs') ?? []).filter((address) => address !== 'None');
  const families: Value[] = [...(listIn(spec, 'ipFamilies') ?? [])];
  for (const family of addresses.slice(families.length).map((address) => `IPv${ipFamilyOf(`${address}`) ?? 4}`))
    if (!families.includes(family)) families.push(family);
  const single = spec.ipFamilyPolicy === 'SingleStack';
  const shown = before?.clusterIP === 'None' ? undefined : listIn(before, 'ipFamilies')?.[0];
  if (families.length === 0) families.push(shown ?? 'IPv4');
  if (everyFamily && !single && families.length === 1) families.push(families[0] === 'IPv4' ? 'IPv6' : 'IPv4');
  const narrowed = single && before && before.ipFamilyPolicy !== 'SingleStack';
  const firstOnly = (field: string, list: Value | undefined): Value | undefined =>
    narrowed && equal(sent[field], before[field]) ? listIn(list)?.slice(0, 1) : list;
  return assign(spec, {
    ipFamilies: firstOnly('ipFamilies', families),
    clusterIPs: firstOnly('clusterIPs', spec.clusterIPs),
  });
}

function withoutStaleFields(before: ValueMap, sent: ValueMap): ValueMap {
  let spec = sent;
  for (const [needed, ...fields] of TYPE_DEPENDENT) {
    if (needed(before) && !needed(sent) && fields.every((field) => equal(before[field], sent[field])))
      spec = assign(spec, Object.fromEntries(fields.map((field) => [field, undefined])));
  }
  const known = new Set(structsAt(before, 'ports').map((port) => port.nodePort));
  const noNewPorts = structsAt(spec, 'ports').every(({ nodePort }) => !nodePort || known.has(nodePort));
  if (!hasNodePorts(before) || hasNodePorts(spec) || !noNewPorts) return spec;
  return editEach(spec, 'ports', (port) => assign(port, { nodePort: undefined }));
}
