import { editText } from '../text/edit-text.ts';
import type { Edit } from '../text/edit-value.ts';
import { endOfLine, nearestPosition } from '../text/position.ts';
import { readDocument, valueIfReadable } from '../text/read-value.ts';
import { applySplices } from '../text/splice.ts';
import { getIn, type Location, mapIn, stringIn } from '../value/nested.ts';
import type { Value } from '../value/value.ts';

interface HelmRelease {
  name: string;
  namespace: string;
}

const MANAGED_BY = ['metadata', 'labels', 'app.kubernetes.io/managed-by'];
const RELEASE_NAME = ['metadata', 'annotations', 'meta.helm.sh/release-name'];
const RELEASE_NAMESPACE = ['metadata', 'annotations', 'meta.helm.sh/release-namespace'];
const MARK = ' # added by Helm';

/** The release that a live object, or its text, belongs to. */
export function releaseOf(live: Value | undefined): HelmRelease | undefined {
  const object = valueIfReadable(live);
  const [name, namespace] = [stringIn(object, ...RELEASE_NAME), stringIn(object, ...RELEASE_NAMESPACE)];
  return name && namespace ? { name, namespace } : undefined;
}

/**
 * Helm adds a label and two annotations as it applies, so `helm template` lacks them. For Helm this adds them to the
 * text, each with a comment.
 */
export function withHelmMetadata(manifest: string, manager: string, release: HelmRelease | undefined): string {
  if (manager !== 'helm' && manager !== 'helm-controller') return manifest;
  const object = valueIfReadable(manifest);
  // Hooks are not part of the release.
  if (!mapIn(object, 'metadata') || getIn(object, ['metadata', 'annotations', 'helm.sh/hook'])) return manifest;
  const edits: Edit[] = [{ location: MANAGED_BY, value: 'Helm' }];
  if (release)
    edits.push(
      { location: RELEASE_NAME, value: release.name },
      { location: RELEASE_NAMESPACE, value: release.namespace },
    );
  const touched = edits.flatMap(({ location }) => [location.slice(0, -1), location]);
  const added = touched.filter((location) => getIn(object, location) === undefined);
  return mark(editText(manifest, edits), added);
}

function mark(text: string, locations: readonly Location[]): string {
  const root = locations.length > 0 ? readDocument(text)?.positions : undefined;
  if (!root) return text;
  const inBlocks = locations.filter((location) => nearestPosition(root, location.slice(0, -1)).style === 'block');
  const lineEnds = new Set(inBlocks.map((location) => endOfLine(text, nearestPosition(root, location).start)));
  return applySplices(
    text,
    [...lineEnds].map((end) => ({ start: end, end, text: MARK })),
  );
}
