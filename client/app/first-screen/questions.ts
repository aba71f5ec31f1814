import type { Answer, Question } from '../../../models/contracts/rendering.ts';
import { Failure } from '../../api/failure.ts';
import type { ServerSide } from '../../api/stores.ts';

/** Asks the server's main thread. A refusal is thrown as the same `Failure` as in a browser. */
export function askThrough(port: MessagePort): ServerSide['ask'] {
  const waiting: ((json: string) => void)[] = [];
  port.onmessage = ({ data: [id, json] }: MessageEvent<[number, string]>): void =>
    waiting[id]?.(json);

  return async (question: Question): Promise<unknown> => {
    const json = await new Promise<string>((resolve) => {
      port.postMessage([waiting.push(resolve) - 1, question]);
    });
    const answer: Answer = JSON.parse(json);
    if ('data' in answer) return answer.data;
    throw new Failure(answer.status, answer.message);
  };
}
