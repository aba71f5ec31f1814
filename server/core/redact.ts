const HIDDEN = '•••';

const SECRETS: [pattern: RegExp, replacement: string][] = [
  // The credentials and the query of an address. A chat service's hook has its secret in the path.
  [/(:\/\/)[^\s/]+@/g, `$1${HIDDEN}@`],
  [/(https?:\/\/[^\s/?]{1,300}\/)[^\s'"]+/gi, `$1${HIDDEN}`],
  [/(:\/\/[^\s?]{1,2000}\?)[^\s'"]+/g, `$1${HIDDEN}`],
  [/\b(Basic|Bearer) [\w+/=.~-]{8,}/g, `$1 ${HIDDEN}`],
  // Waggle's own secrets have 43 characters, with or without a prefix. No Git id has that length.
  [/(?<![\w-])(wg[a-z]_)?[\w-]{43}(?![\w-])/g, HIDDEN],
];

/** Masks the secrets in a text, for the log or an administrator's screen. */
export function withoutSecrets(text: string): string {
  return SECRETS.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text);
}
