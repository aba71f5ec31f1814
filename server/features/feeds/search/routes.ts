import { route } from '../../../http/route.ts';
import { search } from './search.ts';

export const searchRoutes = [route('GET /search', (ctx, { query }) => search(ctx, query))];
