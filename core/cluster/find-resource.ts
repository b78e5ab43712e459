import type { Value } from '../value/value.ts';
import { clusterOf, findResource as find } from './cluster.ts';
import type { Lookup, Resource, Stored } from './resource.ts';

export const findResource = (kind: string, crds: readonly Value[], stored: Stored | undefined, to: Lookup): Resource =>
  find(clusterOf(undefined, crds), kind, stored, to);
