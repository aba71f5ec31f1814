import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { ReviewCriteria } from '../../../../models/contracts/reviews/review-filters.ts';
import { uniqueLabels } from '../../../../models/rules/reviews/labels.ts';
import { useCall } from '../../../api/use-call.ts';
import type { EditQuery } from '../../../ui/hooks/use-query-string.ts';
import { Picker } from '../../repositories/depots/Pickers.tsx';

/** No label has a comma. */
const ALL = ',';

export function LabelFilter({
  query,
  edit,
}: {
  query: ReviewCriteria;
  edit: EditQuery;
}): ReactNode {
  const [timesOpened, setTimesOpened] = useState(0);
  const [typed, setTyped] = useState('');
  const inUse = useCall('GET /labels', timesOpened > 0 ? {} : null, timesOpened).data?.labels ?? [];
  const chosen = query.label?.join(', ');
  const all = chosen ? [{ value: ALL, label: t('labels.all') }] : [];
  // Only recent labels are suggested, so an older one can be typed.
  const names = uniqueLabels([chosen ?? '', ...inUse, typed.trim()]).filter(
    (name) => name !== '' && name !== ALL,
  );
  return (
    <Picker
      aria-label={t('labels.filter')}
      placeholder={t('labels.all')}
      data={[...all, ...names]}
      value={chosen ?? null}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onDropdownOpen={() => setTimesOpened(timesOpened + 1)}
      onDropdownClose={() => setTyped('')}
      onChange={(value) => edit({ label: value?.split(/\s*,\s*/).filter(Boolean) ?? [] })}
    />
  );
}
