import type { Request } from 'express';
import { actorForProof, authenticate, type Proof } from '../access/authenticate.ts';
import { readCredentials } from '../access/credentials.ts';
import { checkLoginNotPrevented } from '../access/prevented-logins.ts';
import { digest, sameSecret } from '../access/secrets.ts';
import { isOwnOrigin } from '../core/address.ts';
import type { Actor, App, RequestKey } from '../core/context.ts';
import { Forbidden, invalidField } from '../core/errors.ts';

const MAX_KEY_LENGTH = 200;

export interface Caller {
  actor: Actor;
  proof: Proof | null;
}

export function addressOf(request: Request): string {
  return request.ip ?? 'unknown';
}

export interface Origin {
  address: string;
  /** The caller's own session, which stays signed in when their others are ended. */
  session: string | null;
}

export function originOf({ request, proof }: { request: Request; proof: Proof | null }): Origin {
  return { address: addressOf(request), session: proof?.kind === 'session' ? proof.id : null };
}

export async function identifyCaller(app: App, request: Request): Promise<Caller> {
  const credentials = readCredentials(app.settings, request.headers);
  const accounts = await app.authCache.now();
  const proof = await authenticate(app, accounts, credentials, addressOf(request));
  const actor = await actorForProof(app, accounts, proof);
  // A barred user's cookie counts as expired instead, so that their browser still gets pages.
  if (proof && proof.kind !== 'session') checkLoginNotPrevented(app, proof.user);
  return { proof: actor.id === null ? null : proof, actor };
}

/** The name and secret of basic authentication, as a sign-in takes them. */
export function basicLogin(app: App, request: Request): { username?: string; password?: string } {
  const given = readCredentials(app.settings, request.headers);
  return given?.kind === 'basic' ? { username: given.user, password: given.secret } : {};
}

export function checkOrigin(app: App, request: Request): void {
  if (!isOwnOrigin(app.settings, request.headers)) {
    throw new Forbidden(
      `A page on ${request.headers.origin} may not write here. If that is this server's public address, set it as WAGGLE_URL.`,
    );
  }
}

/**
 * A browser sends its cookie from any site, so a write must also carry the session's CSRF token.
 */
export function checkCsrf(request: Request, body: unknown, proof: Proof | null): void {
  if (proof?.kind !== 'session') return;
  const fields = body as { _csrf?: unknown; csrf?: unknown } | null;
  const given = request.get('X-CSRF-Token') ?? request.get('csrf') ?? fields?._csrf ?? fields?.csrf;
  if (typeof given !== 'string' || !sameSecret(given, proof.csrf)) {
    throw new Forbidden('The CSRF token is missing or wrong. Reload the page and try again.');
  }
}

export function requestKeyOf(request: Request, input: unknown): RequestKey | null {
  const key = request.get('Idempotency-Key');
  if (!key) return null;
  if (key.length > MAX_KEY_LENGTH) {
    throw invalidField('Idempotency-Key', `Is longer than ${MAX_KEY_LENGTH} characters.`);
  }
  // Passwords are left out, since a fast hash of one would undermine its slow hash.
  const call = JSON.stringify([request.method, request.path, input], (field, value) =>
    /password/i.test(field) ? undefined : value,
  );
  return { key, fingerprint: digest(call) };
}
