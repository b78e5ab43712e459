import { readFileSync } from 'node:fs';
import { intake } from '../index.ts';
import { runScenario } from '../scenario/run.ts';

/** A file saved from a real cluster. */
export function input(name: string) {
  return { name, text: readFileSync(new URL(`../../e2e/inputs/${name}`, import.meta.url), 'utf8') };
}

export function configMap(metadata: string, rest = '') {
  return `apiVersion: v1\nkind: ConfigMap\nmetadata: {${metadata}}\n${rest}`;
}

export function crd(kind: string) {
  return `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: ${kind}}\nspec: {group: example.com, names: {kind: ${kind}}}\n`;
}

export function files(...texts: string[]) {
  return texts.map((text, index) => ({ name: `file${index}`, text }));
}

/** The result of every step of every object in these texts. */
export function predict(...texts: string[]) {
  return intake(files(...texts)).objects.flatMap(({ scenario }) => runScenario(scenario).steps);
}
