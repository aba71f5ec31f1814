/**
 * Lets concurrent callers share one read. No caller gets the result of a read that began before
 * their call, so the result is as fresh as a read of their own.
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
