import { mapSources, type Scenario } from '../../core/scenario/scenario.ts';
import { printYaml } from '../../core/text/print-yaml.ts';
import type { TypedScenario } from '../store/workspace.ts';

/** Prints every document that is still a value. */
export function asTyped(scenario: Scenario): TypedScenario {
  const typed = mapSources(scenario, (source) =>
    typeof source === 'string' ? source : printYaml(source, { keepOrder: true }),
  );
  return typed as TypedScenario;
}
