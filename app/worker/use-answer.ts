import { useEffect, useState } from 'react';
import { type Result, useStore } from '../store/store.ts';
import { ask } from './client.ts';
import type { Method, MethodInput, MethodOutput } from './protocol.ts';

type Question<M extends Method> = Omit<MethodInput<M>, 'object' | 'step'>;

interface Reply<M extends Method> {
  output?: MethodOutput<M>;
  failure?: string;
}

interface Answer<M extends Method> extends Reply<M> {
  /** False while `output` is still that of an earlier text or question. */
  current: boolean;
}

/**
 * Asks the worker about the result on the screen, and again whenever that or the question changes. While that result is
 * stale, so is the answer. Only sharing is about the text as it is.
 */
export function useAnswer<M extends Method>(method: M, question: Question<M>): Answer<M> {
  const result = useStore(({ result, workspace }) => {
    const fresh = result?.release === workspace.release && (!result.stale || method === 'share');
    return fresh ? result : undefined;
  });
  const asked = JSON.stringify(question);
  const [answer, setAnswer] = useState<Reply<M> & { to?: Result; asked?: string }>({});

  useEffect(() => {
    if (!result) return;
    return askAbout(result, method, JSON.parse(asked), (reply) => setAnswer({ ...reply, to: result, asked }));
  }, [method, asked, result]);

  return {
    output: answer.output,
    failure: answer.failure,
    current: result !== undefined && answer.to === result && answer.asked === asked,
  };
}

/** Asks once the user has paused, and gives a function that withdraws the question. */
export function askAbout<M extends Method>(
  { object, step, askFrom }: Result,
  method: M,
  question: Question<M>,
  onReply: (reply: Reply<M>) => void,
): () => void {
  const withdrawn = new AbortController();
  const timer = setTimeout(() => {
    ask(method, { ...question, object, step } as MethodInput<M>, withdrawn.signal).then(
      (output) => onReply({ output }),
      (error: Error) => onReply({ failure: error.message }),
    );
  }, askFrom - Date.now());
  return () => {
    clearTimeout(timer);
    withdrawn.abort();
  };
}
