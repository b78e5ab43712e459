import { diffChars } from 'diff';
import { catalog } from '../../cluster/builtin/catalog.ts';
import { fieldName, isField, type Path } from '../../fieldpath/path.ts';
import type { Type } from '../../schema/type.ts';
import { stringIn } from '../../value/nested.ts';
import { typeAt } from '../facts/ownership.ts';
import type { Situation } from '../facts/situation.ts';

/** The name that a word is most likely a misspelling of. */
export function closestName(word: string, names: readonly string[]): string | undefined {
  const typed = word.toLowerCase();
  const allowed = typed.length > 4 ? [0, 1, 2] : [0, 1];
  return allowed
    .map((maxEditLength) =>
      names.find((name) =>
        maxEditLength ? diffChars(typed, name.toLowerCase(), { maxEditLength }) : typed === name.toLowerCase(),
      ),
    )
    .find(Boolean);
}

/** The declared field that an unknown one is most likely a misspelling of. */
export function similarField(type: Type, path: Path): string | undefined {
  return closestName(fieldName(path.at(-1) ?? ''), [...(typeAt(type, path.slice(0, -1)).map?.fields.keys() ?? [])]);
}

/** The map one level out or in that does declare an unknown field. */
export function nearbyHome(type: Type, path: Path): Path | undefined {
  const parent = path.slice(0, -1);
  const outer = parent.slice(0, isField(parent.at(-1)) ? -1 : -2);
  const inner = [...(typeAt(type, parent).map?.fields.values() ?? [])].map(({ element }) => [...parent, element]);
  return [outer, ...inner].find((place) => typeAt(type, place).map?.fields.has(fieldName(path.at(-1) ?? '')));
}

export interface TypeMeta {
  apiVersion: string;
  kind: string;
}

/** What a manifest that the server has no kind for most likely means: its kind in today's version, or spelled right. */
export function similarKind({ resource, trace }: Situation): TypeMeta | undefined {
  const served = [...(resource?.versions.values() ?? [])].find((version) => version.served);
  if (resource && served) return { apiVersion: served.apiVersion, kind: resource.kind };
  const builtIn = Object.keys(catalog.kinds).map((id) => id.split(' ') as [string, string]);
  const kind = closestName(
    stringIn(trace?.body, 'kind') ?? '',
    builtIn.map(([, name]) => name),
  );
  const [apiVersion] = builtIn.find(([, name]) => name === kind) ?? [];
  return kind && apiVersion ? { apiVersion, kind } : undefined;
}
