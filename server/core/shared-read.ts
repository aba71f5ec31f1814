/**
 * Lets callers who ask at about the same time share one read. Nobody is given the result of a read
 * that began before they asked, so it is as fresh as their own would have been.
 */
export function sharedRead<Result>(read: () => Promise<Result>): () => Promise<Result> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | null = null;

  function begin(): Promise<Result> {
    next = null;
    const result = read();
    running = result;
    return result;
  }
  return () => {
    next ??= running.then(begin, begin);
    return next;
  };
}
