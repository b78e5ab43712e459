import { goQuote } from '../value/go-format.ts';
import { toGoJson } from '../value/json.ts';
import type { Location } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import type { GateName } from './gates.ts';
import { inGroup } from './identity.ts';
import type { Resource } from './resource.ts';

export type CauseCode =
  | 'unknown-kind'
  | 'unknown-field'
  | 'wrong-type'
  | 'duplicate-key'
  | 'missing-key'
  | 'duplicate-value'
  /** Two fields that may not both be set. */
  | 'one-of'
  /** Two fields whose values disagree, such as a request above its limit. */
  | 'mismatch'
  | 'required'
  /** Not one of an enum's values. */
  | 'not-allowed'
  /** A name, a pattern or a format. */
  | 'malformed'
  | 'out-of-range'
  /** Too many bytes, characters or items. */
  | 'too-long'
  /** A CEL rule of a CRD. */
  | 'rule'
  /** A CRD drops a version in which objects may still be stored. */
  | 'stored-version'
  /** The object cannot be converted to the API version of one of its owners. */
  | 'old-version'
  /** Helm's check that an existing object belongs to the Helm release. */
  | 'not-in-release'
  | 'immutable'
  | 'malformed-key'
  | 'stale'
  | 'managed-fields'
  | 'patch'
  | 'other';

export interface Cause {
  code: CauseCode;
  /** The server's words for this cause alone, with its path. */
  message: string;
  /** Whether `location` points into the request's body or into the object that the write would have stored. */
  within: 'body' | 'result';
  location: Location;
  /** The other fields of a clash: a duplicate's first copy, a one-of's other member, what makes a field required. */
  related?: readonly Location[];
  /** For `old-version`: the owner's API version. */
  apiVersion?: string;
  /** For an unknown field or kind: the first Kubernetes version that has it. */
  needs?: string;
  /** The last version that had it. */
  until?: string;
  /** The feature gate that it is behind. */
  gate?: GateName;
}

/** A request that the server turns down, other than for a conflict. The message is the server's. */
export class Refusal extends Error {
  readonly causes: readonly Cause[];

  constructor(message: string, causes: readonly Cause[] = []) {
    super(message);
    this.causes = causes;
  }
}

export function refusalAt(code: CauseCode, location: Location, message: string): Refusal {
  return new Refusal(message, [{ code, message, within: 'body', location }]);
}

/** A location as validation prints it: `spec.ports[1].name`. */
export function formatLocation(location: Location): string {
  return location.map((key, depth) => (typeof key === 'number' ? `[${key}]` : depth === 0 ? key : `.${key}`)).join('');
}

export function formatBadValue(value: Value): string {
  return typeof value === 'string' ? goQuote(value) : toGoJson(value);
}

/** As `field.TooLong` words it. */
export function tooLong(bytes: number, minor: number): string {
  return `Too long: ${minor >= 32 ? 'may not be more than' : 'must have at most'} ${bytes} bytes`;
}

export function fieldError(code: CauseCode, location: Location, problem: string, related?: readonly Location[]): Cause {
  return {
    code,
    message: `${formatLocation(location)}: ${problem}`,
    within: 'result',
    location,
    ...(related && { related }),
  };
}

/** The server's answer when validation fails. */
export function invalid(
  { kind, group }: Pick<Resource, 'kind' | 'group'>,
  name: string,
  causes: readonly Cause[],
): Refusal {
  const distinct = [...new Map(causes.map((cause) => [cause.message, cause])).values()];
  const messages = distinct.map(({ message }) => message).join(', ');
  return new Refusal(
    `${inGroup(kind, group)} ${goQuote(name)} is invalid: ${distinct.length > 1 ? `[${messages}]` : messages}`,
    distinct,
  );
}
