// Messages for Slack's incoming webhooks, which Mattermost and Rocket.Chat take too.

import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { JobView } from '../../../../models/contracts/jobs/jobs.ts';
import { hashOfComment } from '../../../../models/rules/comments/comments.ts';
import { targetInWords } from '../../../../models/rules/feeds/activity-target.ts';
import { truncate } from '../../../../models/rules/truncate.ts';

const QUOTE_LENGTH = 500;

export type Sent = LiveEvent | { type: 'job.added' | 'job.updated'; data: { job: JobView } };

/** "`who` `did` `what`", where `what` links to `path`. */
interface Sentence {
  did: string;
  what: string;
  path: string;
  quote?: string;
}

/** So that nobody's text can become a disguised link, or alert a whole channel. */
function escapeForSlack(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/@(?=all|channel|everyone|here)/gi, '@\u200B');
}

function sentenceFor(event: Sent): Sentence {
  const [, did = ''] = event.type.split('.');
  switch (event.type) {
    case 'activity.added': {
      const { action, url, description, details } = event.data.activity;
      return {
        did: details.did ?? action,
        what: targetInWords(event.data.activity),
        path: url,
        quote: description,
      };
    }
    case 'review.added':
    case 'review.updated': {
      const { id, stateLabel, description } = event.data.review;
      return {
        did,
        what: `review ${id} (${stateLabel})`,
        path: `/reviews/${id}`,
        quote: description,
      };
    }
    case 'comment.added':
    case 'comment.updated':
    case 'comment.removed': {
      const { comment } = event.data;
      const what = `a comment on ${comment.topic.replace('s/', ' ')}`;
      return { did, what, path: `/${comment.topic}${hashOfComment(comment)}`, quote: comment.body };
    }
    case 'findings.updated': {
      const { review, title, findings, failures } = event.data.check;
      const failed = failures?.map(({ name }) => `Failed: ${name}`) ?? [];
      const quote = [`${title}: ${findings.length}`, ...failed].join('\n');
      return { did, what: `the findings on review ${review}`, path: `/reviews/${review}`, quote };
    }
    case 'job.added':
    case 'job.updated': {
      const { id, status, description } = event.data.job;
      return { did, what: `ticket ${id} (${status})`, path: `/jobs/${id}`, quote: description };
    }
    case 'depot.added':
    case 'depot.updated':
    case 'depot.removed':
      return { did, what: `the depot ${event.data.depot.name}`, path: '/depots' };
    case 'user.updated': {
      const { id } = event.data.user;
      return { did, what: `the account ${id}`, path: `/users/${encodeURIComponent(id)}` };
    }
    default:
      throw new Error(`Webhooks are not sent ${event.type}.`);
  }
}

export function slackMessage(site: string, who: string | null, event: Sent): { text: string } {
  const { did, what, path, quote = '' } = sentenceFor(event);
  const link = `<${escapeForSlack(site + path)}|${escapeForSlack(what)}>`;
  const quoted = quote.trim() === '' ? [] : truncate(quote.trim(), QUOTE_LENGTH).split('\n');
  const lines = quoted.map((line) => `> ${escapeForSlack(line)}`);
  return { text: [`${escapeForSlack(who ?? 'Waggle')} ${did} ${link}`, ...lines].join('\n') };
}
