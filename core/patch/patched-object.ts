import type { Location } from '../value/nested.ts';
import {
  copyMap,
  type DraftMap,
  getKey,
  isList,
  setKey,
  type Value,
  type ValueList,
  type ValueMap,
} from '../value/value.ts';

/** A patch that is malformed, or does not fit the object. */
export class PatchError extends Error {}

type Draft = DraftMap | Value[];

/** An object under many edits. Each map or list on the way is copied once, and the original stays as it is. */
export class PatchedObject {
  root: ValueMap;
  private readonly drafts = new WeakSet<object>();

  constructor(root: ValueMap) {
    this.root = root;
  }

  /** The parent must exist. `undefined` removes; with `inserting`, later list items move up. */
  write(location: Location, value: Value | undefined, inserting = false): void {
    let parent = this.draftOf(this.root);
    this.root = parent as DraftMap;
    for (const key of location.slice(0, -1)) {
      const child = this.draftOf(
        (Array.isArray(parent) ? parent[Number(key)] : getKey(parent, String(key))) as ValueMap | ValueList,
      );
      put(parent, key, child, false);
      parent = child;
    }
    put(parent, location.at(-1) as string | number, value, inserting);
  }

  private draftOf(container: ValueMap | ValueList): Draft {
    if (this.drafts.has(container)) return container as Draft;
    const draft = isList(container) ? [...container] : copyMap(container);
    this.drafts.add(draft);
    return draft;
  }
}

function put(parent: Draft, key: string | number, value: Value | undefined, inserting: boolean): void {
  if (Array.isArray(parent)) parent.splice(Number(key), inserting ? 0 : 1, ...(value === undefined ? [] : [value]));
  else if (value === undefined) delete parent[key];
  else setKey(parent, String(key), value);
}
