import type { Browser } from '../browsing.ts';
import type { Git } from './git.ts';
import type { ObjectReader } from './object-reader.ts';

export function gitBrowser(_git: Git, _objects: ObjectReader): Browser {
  return {};
}
