import { t } from 'i18next';
import { proxy } from 'valtio';
import { asFailure } from './failure.ts';
import { defineStore } from './stores.ts';

const SUCCESS_MS = 5000;

/** The banners over the page, by their text, so that a repeat shows once. */
export const notices = defineStore(() => proxy<Record<string, 'failure' | 'success'>>({}));

export function dismiss(text: string): void {
  delete notices()[text];
}

export function reportSuccess(text: string): void {
  notices()[text] = 'success';
  setTimeout(() => dismiss(text), SUCCESS_MS);
}

/** For a failure that has no place of its own on the page. It stays until dismissed. */
export function reportFailure(error: unknown): void {
  const { status, message } = asFailure(error);
  // The login dialog already reports a 401.
  if (status === 401) return;
  notices()[status === 0 ? message : t('errors.withStatus', { status, message })] = 'failure';
}

/** Shows a text for as long as the work takes. */
export function reportWhile<Result>(text: string, work: Promise<Result>): Promise<Result> {
  notices()[text] = 'success';
  return work.finally(() => dismiss(text));
}
