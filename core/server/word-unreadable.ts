import { groupVersionKind } from '../cluster/identity.ts';
import { Refusal } from '../cluster/refusal.ts';
import { goQuote } from '../value/go-format.ts';
import { getIn, stringIn } from '../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../value/value.ts';
import type { Verb } from './write-trace.ts';

/** Runs `read` on the object that a request led to, and words its refusal as the server does for that verb. */
export function wordUnreadable<T>(verb: Verb, object: ValueMap, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const whole = verb === 'create' || verb === 'update';
    const causes = error.causes.map((cause) => ({ ...cause, within: whole ? cause.within : ('result' as const) }));
    const converted = converterWords(error.message, getIn(object, causes[0]?.location ?? []));
    const [namespace = '', name = ''] = ['namespace', 'name'].map((key) => stringIn(object, 'metadata', key));
    const kind = groupVersionKind(object);
    const version = goQuote(`${`${object.apiVersion}`.split('/').at(-1)}`);
    if (whole)
      throw new Refusal(
        `${object.kind} in version ${version} cannot be handled as a ${object.kind}: ${error.message}`,
        causes,
      );
    // The server quotes the whole patch, or its result, in place of the dots.
    if (verb !== 'apply')
      throw new Refusal(
        ` "" is invalid: patch: Invalid value: "...": ${verb === 'strategic-patch' ? converted : error.message}`,
        causes,
      );
    throw new Refusal(
      `failed to convert new object (${namespace}/${name}; ${kind}) to proper version: unable to convert unstructured object to ${kind}: ${converted}`,
      causes,
    );
  }
}

/** An apply and a strategic patch are not read from JSON, but converted from a map, in other words. */
function converterWords(message: string, value: Value | undefined): string {
  const wanted = /^json: .* of type (\S+)$/.exec(message)?.[1];
  if (!wanted) return message;
  const number = Number.isInteger(Number(value)) ? 'int64' : 'float64';
  const given = isList(value)
    ? 'slice'
    : isMap(value)
      ? 'map'
      : ({ string: 'string', boolean: 'bool' }[typeof value as string] ?? number);
  if (wanted.startsWith('[]')) return `cannot restore slice from ${given}`;
  if (/^map|ResourceList$/.test(wanted)) return `cannot restore map from ${given}`;
  if (wanted.includes('.')) return `cannot restore struct from: ${given}`;
  const convertible = given === 'float64' ? wanted.startsWith('int') : given === 'int64' && wanted === 'string';
  return convertible ? `cannot convert ${given} to ${wanted}` : `unrecognized type: ${wanted}`;
}
