export const EXIT = { refused: 1, usage: 2, notLoggedIn: 3, unreachable: 4 } as const;

/** Why a developer's command gave up. Its kind decides the exit code. */
export class Failure extends Error {
  readonly kind: keyof typeof EXIT;

  constructor(kind: keyof typeof EXIT, message: string) {
    super(message);
    this.kind = kind;
  }
}
