import { printYaml } from '../text/print-yaml.ts';
import { mapDocuments, type Release } from './release.ts';

/** Prints every document that is still a value, since the page edits only text. */
export function asTyped(release: Release): Release<string> {
  return mapDocuments(release, (document) =>
    typeof document === 'string' ? document : printYaml(document, { keepOrder: true }),
  );
}
