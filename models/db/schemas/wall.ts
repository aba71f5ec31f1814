import type { DisplayLink, Placement, WallReview } from '../../contracts/feeds/wall.ts';
import { collection, UNIQUE } from './collection.ts';
import { affected } from './teams.ts';

const placement = { depot: String, projects: [affected], people: [String] };

export const wallSchemas = {
  displayLinks: collection<DisplayLink & { hash: string }>(
    {
      id: Number,
      wall: String,
      name: String,
      maker: String,
      created: Number,
      lastUsed: Number,
      hash: String,
    },
    [{ hash: 1 }, UNIQUE],
    [{ wall: 1, id: -1 }],
  ),

  wallReviews: collection<WallReview>(
    {
      ...placement,
      id: Number,
      title: String,
      turns: [String],
      tests: String,
      waitingSince: Number,
      requested: Number,
      reviewed: Number,
      committed: Number,
      latest: Number,
    },
    [{ id: 1 }, UNIQUE],
    [{ waitingSince: 1, id: 1 }],
    [{ latest: 1 }],
  ),

  /** Where each pairing was last shown, so that those walls hear of its end. */
  pairings: collection<Placement & { id: string }>({ ...placement, id: String }, [
    { id: 1 },
    UNIQUE,
  ]),
};
