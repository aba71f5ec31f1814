import { Router } from 'express';
import { ActivityFilter, type ActivityView } from '../../../../models/contracts/feeds/activity.ts';
import { targetInWords } from '../../../../models/rules/feeds/activity-target.ts';
import { PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import { escapeXml } from '../../../../models/rules/xml.ts';
import { publicUrl } from '../../../core/address.ts';
import { type App, contextFor } from '../../../core/context.ts';
import { parse } from '../../../core/parse.ts';
import { identifyCaller } from '../../../http/caller.ts';
import { answerFailures, sendAsChallenge } from '../../../http/failures.ts';
import { listActivity } from './queries.ts';

async function rssOf(
  site: string,
  self: string,
  stream: string,
  items: readonly ActivityView[],
): Promise<string> {
  const { Feed } = await import('feed');
  const feed = new Feed({
    id: self,
    title: stream === 'global' ? 'Waggle activity' : `Waggle activity: ${stream}`,
    description: 'Reviews, comments and commits, newest first',
    link: site,
    feedLinks: { rss: self },
    generator: 'Waggle',
  });
  // Feed readers take titles and descriptions as HTML.
  for (const item of items) {
    feed.addItem({
      guid: `${site}/activity#${item.id}`,
      title: escapeXml(
        `${item.user || 'Waggle'} ${item.details.did ?? item.action} ${targetInWords(item)}`,
      ),
      description: escapeXml(item.description).replaceAll('\n', '<br>'),
      link: site + item.url,
      date: new Date(item.time * 1000),
    });
  }
  return feed.rss2();
}

/** `/rss` and `/streams/rss?stream=`. A reader signs in as Git does, with a token. */
export function rssRouter(app: App): Router {
  return Router()
    .get(['/rss', '/streams/rss'], async (request, response) => {
      const { actor } = await identifyCaller(app, request);
      const filter = { max: PAGE_SIZE, ...parse(ActivityFilter, request.query) };
      const { activity } = await listActivity(contextFor(app, actor), filter);
      const site = publicUrl(app.settings);
      const self = new URL(site + request.originalUrl).href;
      response
        .type('application/rss+xml')
        .set('Cache-Control', 'no-store')
        .send(await rssOf(site, self, filter.stream ?? 'global', activity));
    })
    .use(answerFailures(app.log, sendAsChallenge));
}
