import { route } from '../../../http/route.ts';
import { removeFailedDepot } from './remove-failed.ts';

export const importRoutes = [
  route('DELETE /depots/:name', async (ctx, { params }) => {
    await removeFailedDepot(ctx, params.name);
    return {};
  }),
];
