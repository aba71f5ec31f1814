import type { HighlightReply, HighlightRequest, Token } from './protocol.ts';

/** A longer text would keep every other file waiting for its colours. */
const MAX_TEXT_LENGTH = 400_000;

const waiting = new Map<number, (lines: Token[][]) => void>();
let worker: Worker | undefined;
let lastId = 0;

function startWorker(): Worker {
  const started = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  started.addEventListener('message', ({ data }: MessageEvent<HighlightReply>) => {
    waiting.get(data.id)?.(data.lines);
    waiting.delete(data.id);
  });
  return started;
}

/** The colours of each line of a whole file, worked out off the main thread. */
export function highlight(fileName: string, text: string): Promise<Token[][]> {
  if (text === '' || text.length > MAX_TEXT_LENGTH) return Promise.resolve([]);
  const id = ++lastId;
  worker ??= startWorker();
  worker.postMessage({ id, fileName, text } satisfies HighlightRequest);
  return new Promise((resolve) => waiting.set(id, resolve));
}
