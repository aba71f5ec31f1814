import type { BodyEncoding, CallTemplate } from '../../contracts/automation/test-definitions.ts';
import type { OutboundRequest } from '../../contracts/outbound.ts';
import { escapeXml } from '../xml.ts';

/** In the order in which the form lists them. */
export const TEST_ARGUMENTS = [
  'change',
  'status',
  'review',
  'version',
  'reviewStatus',
  'description',
  'test',
  'testRunId',
  'projects',
  'projectNames',
  'branches',
  'branch',
  'branchName',
  'cloneUrl',
  'ref',
  'commit',
  'update',
  'pass',
  'fail',
  'findings',
] as const;

export type Arguments = Readonly<Record<string, string | number>>;

const CONTENT_TYPES: Record<BodyEncoding, string> = {
  url: 'application/x-www-form-urlencoded',
  json: 'application/json',
  xml: 'application/xml',
};

const ESCAPES: Record<BodyEncoding, (text: string) => string> = {
  url: (text) => encodeURIComponent(text.replace(/\p{Cs}/gu, '\uFFFD')),
  json: (text) => JSON.stringify(text).slice(1, -1),
  xml: escapeXml,
};

/** In one pass, so that a value that looks like an argument stays as it is. */
function fill(template: string, values: Arguments, encoding: BodyEncoding): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? ESCAPES[encoding](String(values[name])) : whole,
  );
}

export function requestFrom(template: CallTemplate, values: Arguments): OutboundRequest {
  const { url, body, encoding, headers } = template;
  const posts = body.trim() !== '';
  const hasType = headers.some(({ name }) => name.toLowerCase() === 'content-type');
  return {
    method: posts ? 'POST' : 'GET',
    // A description is too long, and too private, for an address that servers log.
    url: fill(url, { ...values, description: '' }, 'url'),
    headers: {
      ...(posts && !hasType && { 'Content-Type': CONTENT_TYPES[encoding] }),
      ...Object.fromEntries(headers.map(({ name, value }) => [name, value])),
    },
    body: posts ? fill(encoding === 'url' ? body.trim() : body, values, encoding) : '',
  };
}

/** What a template's arguments would have it run once for. */
export function iteratesOver({
  url,
  body,
}: Pick<CallTemplate, 'url' | 'body'>): 'project' | 'branch' | null {
  if (/\{branch(es|Name)?\}/.test(url + body)) return 'branch';
  return /\{project(s|Names?)?\}/.test(url + body) ? 'project' : null;
}

/** Whether a runner is told which commit to test. If not, it can only fetch a review's version. */
export function namesCommit({ url, body }: Pick<CallTemplate, 'url' | 'body'>): boolean {
  return /\{(ref|commit)\}/.test(url + body);
}
