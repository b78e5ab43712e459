import type { Location } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import type { Cause } from '../../refusal.ts';
import type { PendingWrite, ResourceVersion } from '../../resource.ts';
import type { Site } from '../site.ts';

/** What no probe can tell about a struct, by the struct's name in the catalog. */
export type RuleTable = Record<string, StructRules>;

/** Adds its complaints, if it has any, to the write's causes. */
export type Check = (site: Site) => void;
export type Test = (site: Site) => boolean;

export interface StructRules {
  /** Defaults that depend on other fields, and aliases. Runs after the fields were read from `sent`. */
  defaults?(value: ValueMap, sent: ValueMap, minor: number): ValueMap;
  /** Fields whose zero is a default, and not Go's own zero value. A conversion between versions does not fill them in. */
  defaultsToZero?: readonly string[];
  checks?: readonly Check[];
  /** Whether validation never looks at or into this field, given its neighbours. */
  ignores?(site: Site, field: string): boolean;
  /** The path under which validation prints a struct below this one, or nothing if it passes over that item. */
  shownAs?(site: Site, path: Location): Location | undefined;
  /** The request with an empty list or map just where Go tells one from what is stored. */
  asSpelled?(sent: ValueMap, decoded: ValueMap): ValueMap;

  // The rest applies only to the struct of a whole kind.
  /** What the probe found is asked only of a new object. */
  probedOnlyOnCreate?: boolean;
  /** Whether the server makes this complaint before it looks at the metadata or at anything else, and stops there. */
  comesFirst?(cause: Cause, write: PendingWrite): boolean;
  /** Checks of a write to the main resource that compare it with the stored object. */
  updateChecks?: readonly Check[];
  /** The same for a write to the status. */
  statusChecks?: readonly Check[];
  prepare?(write: Preparation): ValueMap;
  prepareStatus?(write: Preparation): ValueMap;
  /** Where the prepared object holds, or lacks, a value that only the cluster knows. */
  allocated?(write: Preparation): Location[];
  /** What raises the generation, besides a change outside the metadata and the status. */
  raisesGeneration?: Test;
  /** A field that a feature gate drops raises the generation all the same. */
  generationCountsGated?: boolean;
  /** The generation starts at 1, and stays there. */
  keepsGeneration?: boolean;
  /** Dotted paths in the status that a write to the status cannot own. */
  statusNeverOwns?: readonly string[];
  withHidden?: ResourceVersion['withHidden'];
  /** Unlike protobuf, JSON keeps an empty list. */
  storedAsJson?: boolean;
  /** Converts an object of the kind's other version to `apiVersion`. */
  convertFrom?(object: ValueMap, apiVersion: string, minor: number): ValueMap;
}

/** A write after its status, or for a status write its spec, was reset. */
export interface Preparation extends PendingWrite {
  /** The object before that reset. */
  sent: ValueMap;
}

/** By dotted path. `undefined` stands for no value. */
export type Assignments = Record<string, Value | undefined>;
