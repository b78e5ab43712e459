import { equal } from '../value/compare.ts';
import { parseJson, toGoJson } from '../value/json.ts';
import { excessOf } from '../value/limits.ts';
import { getIn, type Location, stringIn } from '../value/nested.ts';
import { isList, isMap, type Value, type ValueList, type ValueMap } from '../value/value.ts';
import { PatchError, PatchedObject } from './patched-object.ts';

// The server's own limits.
const MAX_OPERATIONS = 10_000;
const MAX_COPIED = 3 * 1024 * 1024;

/**
 * RFC 6902 as the API server reads it: `replace` may create a key, a missing key tests equal to null, and a negative
 * index counts from the end. An error's message names the operation; the server's own does not.
 * Follows evanphx/json-patch v4.
 */
export function applyJsonPatch(target: ValueMap, operations: ValueList): ValueMap {
  if (operations.length > MAX_OPERATIONS) {
    throw new PatchError(
      `Request entity too large: The allowed maximum operations in a JSON patch is ${MAX_OPERATIONS}, got ${operations.length}`,
    );
  }
  const object = new PatchedObject(target);
  let copied = 0;

  function copyOf(value: Value): Value {
    const text = toGoJson(withinLimits(value));
    copied += text.length;
    if (copied > MAX_COPIED) throw new PatchError('the copies add up to more than 3 MiB');
    return parseJson(text);
  }

  for (const [index, operation] of operations.entries()) {
    try {
      applyOperation(object, operation, copyOf);
    } catch (error) {
      if (!(error instanceof PatchError)) throw error;
      throw new PatchError(`operation ${index + 1} does not apply: ${error.message}`, { cause: index });
    }
  }
  return withinLimits(object.root);
}

/** Copying or moving a value into itself nests deeper than any input may. */
function withinLimits<Checked extends Value>(value: Checked): Checked {
  const excess = excessOf(value);
  if (excess) throw new PatchError(excess);
  return value;
}

function applyOperation(object: PatchedObject, operation: Value, copyOf: (value: Value) => Value): void {
  const op = textIn(operation, 'op');
  const path = textIn(operation, 'path');
  const value = getIn(operation, ['value']) ?? null;
  const read = (pointer: string): Value => getIn(object.root, resolve(object.root, pointer)) ?? null;
  const add = (added: Value): void => object.write(resolve(object.root, path, true), added, true);
  switch (op) {
    case 'add':
      add(value);
      break;
    case 'remove':
      remove(object, path);
      break;
    case 'replace':
      if (path === '' && isMap(value)) object.root = value;
      else object.write(resolve(object.root, path), value);
      break;
    case 'copy':
      add(copyOf(read(textIn(operation, 'from'))));
      break;
    case 'move':
      add(remove(object, textIn(operation, 'from')));
      break;
    case 'test':
      if (!equal(path === '' ? object.root : read(path), value)) throw new PatchError(`${path} has another value`);
      break;
    default:
      throw new PatchError(`there is no op named ${op}`);
  }
}

function textIn(operation: Value, key: string): string {
  const text = stringIn(operation, key);
  if (text === undefined) throw new PatchError(`it has no ${key}`);
  return text;
}

/** Gives what it removed. */
function remove(object: PatchedObject, pointer: string): Value {
  const location = resolve(object.root, pointer);
  const removed = getIn(object.root, location);
  if (removed === undefined) throw new PatchError(`${pointer} does not exist`);
  object.write(location, undefined);
  return removed;
}

/** The parent must exist, and so must a list item unless it is being inserted. */
function resolve(object: ValueMap, pointer: string, inserting = false): Location {
  const tokens = pointer.split('/').slice(1);
  if (tokens.length === 0) throw new PatchError(`"${pointer}" is not a path`);
  let parent: Value | undefined = object;
  return tokens.map((token, depth) => {
    if (!isList(parent) && !isMap(parent))
      throw new PatchError(`/${tokens.slice(0, depth).join('/')} does not exist, or has no fields`);
    const key = isList(parent)
      ? listPosition(
          token,
          parent.length + Number(inserting && depth === tokens.length - 1),
          inserting && depth === tokens.length - 1,
        )
      : token.replaceAll('~1', '/').replaceAll('~0', '~');
    parent = getIn(parent, [key]);
    return key;
  });
}

function listPosition(token: string, slots: number, inserting: boolean): number {
  const position = token === '-' && inserting ? -1 : /^[+-]?\d+$/.test(token) ? Number(token) : Number.NaN;
  if (!(position >= -slots && position < slots)) throw new PatchError(`the list has no position ${token}`);
  return position < 0 ? position + slots : position;
}
