import { t } from 'i18next';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { Failure } from '../../../api/failure.ts';
import type { Loaded } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';

/** A depot, kept current. One that the viewer may not read does not exist for them. */
export function useDepot(name: string): Loaded<DepotView> {
  const { data: room, snapshot, failure, reload } = useRoom('depots');
  const data = room?.depots.find((depot) => depot.name === name.normalize('NFC')) ?? null;
  const isMissing = snapshot !== null && !data;
  const missing = isMissing ? new Failure(404, t('depotHome.missing', { name })) : null;
  return { data, failure: failure ?? missing, reload };
}
