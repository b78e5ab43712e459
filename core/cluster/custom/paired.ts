import { type CrdSchema, schemaOfKey } from '../../schema/crd-schema.ts';
import { equal } from '../../value/compare.ts';
import { toGoJson } from '../../value/json.ts';
import { getIn, type Location } from '../../value/nested.ts';
import { isList, isMap, type Value } from '../../value/value.ts';

/**
 * A value of a custom resource beside what was stored at the same place. A transition rule compares the two, and what
 * was invalid before and is left alone does not stop a write. It follows apiserver's pkg/cel/common/equality.go.
 */
export class Paired {
  readonly schema: CrdSchema | undefined;
  readonly value: Value;
  /** Absent where nothing can be told to be its old self, as for an item of a list without keys. */
  readonly old: Value | undefined;
  readonly parent: Paired | undefined;
  readonly key: string | number;
  readonly #ratchets: boolean;
  #oldItems: Map<string | undefined, Value> | undefined;
  #isUnchanged: boolean | undefined;

  constructor(
    schema: CrdSchema | undefined,
    value: Value,
    old: Value | undefined,
    ratchets: boolean,
    parent?: Paired,
    key: string | number = '',
  ) {
    this.schema = schema;
    this.value = value;
    this.old = old;
    this.#ratchets = ratchets;
    this.parent = parent;
    this.key = key;
  }

  get location(): Location {
    return this.parent ? [...this.parent.location, this.key] : [];
  }

  under(key: string | number): Paired | undefined {
    const value = getIn(this.value, [key]);
    if (value === undefined) return undefined;
    const schema = this.schema && (typeof key === 'number' ? this.schema.items : schemaOfKey(this.schema, key));
    const old = typeof key === 'number' ? this.#oldItem(value) : getIn(this.old, [key]);
    return new Paired(schema, value, schema && old, this.#ratchets, this, key);
  }

  /** Whether the server overlooks what is wrong here, since the write leaves it as it was. */
  get isExcused(): boolean {
    this.#isUnchanged ??= this.#ratchets && this.old !== undefined && this.#equalsOld();
    return this.#isUnchanged;
  }

  #equalsOld(): boolean {
    const { value, old, schema } = this;
    if (!isMap(value) && !(isList(value) && schema?.listType === 'map')) return equal(value, old);
    if (isList(value) ? !isList(old) : !isMap(old)) return false;
    const keys = isList(value) ? [...value.keys()] : Object.keys(value);
    return keys.length === Object.keys(old ?? {}).length && keys.every((key) => this.under(key)?.isExcused);
  }

  #oldItem(item: Value): Value | undefined {
    if (this.schema?.listType !== 'map' || !isList(this.old)) return undefined;
    this.#oldItems ??= new Map(this.old.toReversed().map((old) => [this.#keyOf(old), old]));
    const key = this.#keyOf(item);
    return key === undefined ? undefined : this.#oldItems.get(key);
  }

  #keyOf(item: Value): string | undefined {
    const parts = (this.schema?.listKeys ?? []).map((key) => getIn(item, [key]) ?? null);
    return parts.some((part) => typeof part === 'object') ? undefined : toGoJson(parts);
  }
}
