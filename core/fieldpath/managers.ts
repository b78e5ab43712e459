import { type FieldSet, symmetricDifference } from './field-set.ts';

/** What one manager owns, in the API version in which it wrote. */
export interface Ownership {
  readonly fields: FieldSet;
  readonly apiVersion: string;
  readonly applied: boolean;
}

/** Ownership by manager. On a bare schema the key is the manager's name; the API server uses `ownerId`. */
export type Managers = ReadonlyMap<string, Ownership>;

/**
 * The symmetric difference. A manager on one side only comes whole. One whose API versions differ comes whole from the
 * right, since paths of two versions cannot be compared. Empty results are left out.
 */
export function managersDifference(left: Managers, right: Managers): Managers {
  const result = new Map<string, Ownership>();
  for (const [manager, ownership] of new Map([...left, ...right])) {
    const before = left.get(manager);
    const comparable = right.has(manager) && before?.apiVersion === ownership.apiVersion;
    const fields = comparable ? symmetricDifference(before.fields, ownership.fields) : ownership.fields;
    if (fields) result.set(manager, { ...ownership, fields });
  }
  return result;
}
