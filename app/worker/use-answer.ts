import { useEffect, useState } from 'react';
import { useStore } from '../store/store.ts';
import { ask } from './client.ts';
import type { Method, MethodInput, MethodOutput } from './protocol.ts';

export interface Answer<M extends Method> {
  output?: MethodOutput<M>;
  failure?: string;
  /** False while `output` is still that of an earlier text or question. */
  current: boolean;
}

/**
 * Asks the worker about the result on the screen, and again whenever that or the question changes. While that result is
 * stale, so is the answer. Only sharing is about the text as it is.
 */
export function useAnswer<M extends Method>(method: M, question: Omit<MethodInput<M>, 'object' | 'step'>): Answer<M> {
  const result = useStore(({ result, workspace }) => {
    const fresh = result?.release === workspace.release && (!result.stale || method === 'share');
    return fresh ? result : undefined;
  });
  const asked = JSON.stringify(question);
  const [answer, setAnswer] = useState<Omit<Answer<M>, 'current'> & { to?: typeof result; asked?: string }>({});

  useEffect(() => {
    if (!result) return;
    const stale = new AbortController();
    const input = { ...JSON.parse(asked), object: result.object, step: result.step };
    const timer = setTimeout(
      () =>
        ask(method, input, stale.signal).then(
          (output) => setAnswer({ output, to: result, asked }),
          (error: Error) => setAnswer({ failure: error.message, to: result, asked }),
        ),
      result.askFrom - Date.now(),
    );
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [method, asked, result]);

  return {
    output: answer.output,
    failure: answer.failure,
    current: result !== undefined && answer.to === result && answer.asked === asked,
  };
}
