import { activateStores, createStores } from '../api/stores.ts';
import { initI18n } from '../app/i18n.ts';
import { preloadReview } from '../features/reviews/review/bootstrap.ts';

/** Activates empty stores. Their socket never connects. */
export function startStores(page = {}) {
  const blank = { config: {}, user: null, csrf: null, serverId: '', basePath: '' };
  activateStores(createStores({ ...blank, languages: ['en'], displaySecret: null, ...page }));
  initI18n();
}

/** Activates stores with what a server gives someone who opens a review. */
export async function startFromServer(person, review: number) {
  const html = await (await fetch(`${person.url}/`)).text();
  const escaped = /data-config="([^"]*)"/.exec(html)[1];
  const config = JSON.parse(escaped.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)));
  const [user] = (await person.get('session')).user;
  const { opening } = await person.get(`reviews/${review}/opening`);
  startStores({ config, user });
  preloadReview(opening);
  return opening;
}
