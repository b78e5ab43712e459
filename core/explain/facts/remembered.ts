/** Works a fact out once for each key, when it is first asked for. Keys never change, so their identity will do. */
export function remembered<Key extends object, Fact>(find: (key: Key) => Fact): (key: Key) => Fact {
  const facts = new WeakMap<Key, Fact>();
  return (key) => {
    if (!facts.has(key)) facts.set(key, find(key));
    return facts.get(key) as Fact;
  };
}
