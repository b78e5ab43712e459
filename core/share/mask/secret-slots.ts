import { type Location, stringIn } from '../../value/nested.ts';
import { isList, isMap, type Value } from '../../value/value.ts';

/**
 * How a scalar can hold a secret. `base64` and `plain` are one. `variable` is an environment value, which is one if it
 * equals one. `annotation` may be a whole manifest. `free` text can change without changing what the server does.
 */
export type Slot = 'base64' | 'plain' | 'variable' | 'annotation' | 'free' | 'other';

export interface Leaf {
  location: Location;
  value: string | number | bigint;
  slot: Slot;
}

export interface Subject {
  /** Whether a body without a `kind` belongs to a Secret. */
  isSecret: boolean;
  /** A JSON Patch names a variable only by position, so any may be a credential once there is one. */
  hasCredentials: boolean;
}

const CREDENTIAL_WORD =
  /passw|passphrase|secret|token|credential|(?:api|access|private|license|signing|encryption|master)key|connectionstring/i;
const CREDENTIAL_PART =
  /(?:^|[^a-z])(?:pass|pwd|pw|keys?|auth|authorization|bearer|creds?|dsn|salt|pat|webhook)(?:$|[^a-z])/i;
const URL_WITH_PASSWORD = /:\/\/[^\s/:@]*:[^\s/@]+@/;

export function isCredentialName(name: string): boolean {
  return (
    CREDENTIAL_WORD.test(name.replace(/[-_.]/g, '')) || CREDENTIAL_PART.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_'))
  );
}

/** Every string and number of an object or a patch. `onName` gets each key and name, which cannot be masked. */
export function leavesOf(root: Value, subject: Subject, onName?: (name: string) => void): Leaf[] {
  const leaves: Leaf[] = [];

  /** `path` is where the value stands in the object, which in a JSON Patch differs from its `location`. */
  function visit(value: Value, location: Location, path: Location, inherited: Slot, isSecret: boolean): void {
    if (typeof value === 'boolean' || value === null || value === '') return;
    if (typeof value !== 'object') {
      if (path.at(-1) === 'name' || path.at(-1) === 'namespace' || path.at(-1) === 'manager') onName?.(String(value));
      const slot = inherited === 'variable' && URL_WITH_PASSWORD.test(String(value)) ? 'plain' : inherited;
      leaves.push({ location, value, slot });
      return;
    }
    // A schema describes fields such as `stringData` and `env`, and holds no value of them.
    if (path.at(-1) === 'openAPIV3Schema') return;
    const kind = stringIn(value, 'kind');
    const holdsSecrets = kind === undefined ? isSecret && path.length === 0 : /^secret$/i.test(kind);
    for (const [key, child] of isList(value) ? value.entries() : Object.entries(value)) {
      if (typeof key === 'string') onName?.(key);
      // A directive of a strategic patch is not data.
      const slot =
        key === '$patch' || key === '$retainKeys'
          ? 'other'
          : slotUnder(path, key, inherited, holdsSecrets, stringIn(value, 'name'));
      visit(child, [...location, key], [...path, key], slot, isSecret);
    }
  }

  function visitOperation(operation: Value, index: number): void {
    const pointer = stringIn(operation, 'path');
    if (!isMap(operation) || pointer === undefined) {
      visit(operation, [index], [], 'other', subject.isSecret);
      return;
    }
    onName?.(pointer);
    const path = pointer.split('/').slice(1);
    let slot = path.reduce<Slot>(
      (above, key, depth) => slotUnder(path.slice(0, depth), key, above, subject.isSecret && depth === 0),
      'other',
    );
    if (slot === 'variable' && subject.hasCredentials) slot = 'plain';
    visit(operation.value ?? null, [index, 'value'], path, slot, subject.isSecret);
  }

  if (isList(root)) root.forEach(visitOperation);
  else visit(root, [], [], 'other', subject.isSecret);
  return leaves;
}

/** The slot of a map's key, from the slot and path of the map, and the `name` beside the key. */
function slotUnder(path: Location, key: string | number, above: Slot, holdsSecrets: boolean, name?: string): Slot {
  if (above === 'base64' || above === 'plain') return above;
  if (key === 'stringData' || (key === 'data' && holdsSecrets)) return key === 'data' ? 'base64' : 'plain';
  if (path.at(-1) === 'annotations') return 'annotation';
  if (key === 'value' && name !== undefined && isCredentialName(name)) return 'plain';
  if (key === 'value' && isEnvironment(path.at(-2))) return 'variable';
  // Custom resources often give their environment as a map.
  if (typeof key === 'string' && isEnvironment(path.at(-1)) && !/^(?:\d+|-)$/.test(key))
    return isCredentialName(key) ? 'plain' : 'variable';
  return key === 'args' || key === 'command' || above === 'free' ? 'free' : 'other';
}

function isEnvironment(key: string | number | undefined): boolean {
  return typeof key === 'string' && /^(?:env|environment|\w+Env)(?:s|Vars|Variables)?$/.test(key);
}
