/** Resolves on Ctrl+C or SIGTERM. npm passes a signal on, so it can come twice. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}
