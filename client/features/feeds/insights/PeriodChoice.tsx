import { NativeSelect, TextInput } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { type ChosenPeriod, PRESETS } from './use-period.ts';

const CUSTOM = 'custom';
const EARLIEST = '1980-01-01';

export function PeriodChoice({ period }: { period: ChosenPeriod }): ReactNode {
  const { from, to, preset, choose } = period;
  return (
    <>
      <NativeSelect
        aria-label={t('insights.period.title')}
        value={preset ?? CUSTOM}
        onChange={({ target }) => choose(Number(target.value) || { from, to })}
      >
        {PRESETS.map((count) => (
          <option key={count} value={count}>
            {t('insights.period.last', { count })}
          </option>
        ))}
        <option value={CUSTOM}>{t('insights.period.custom')}</option>
      </NativeSelect>
      {preset === null &&
        (['from', 'to'] as const).map((end) => (
          <TextInput
            key={end}
            type="date"
            aria-label={t(`insights.period.${end}`)}
            min={EARLIEST}
            defaultValue={period[end]}
            // While a year is being typed, the field holds dates such as 0020-03-01.
            onChange={({ target: { value } }) => {
              if (value >= EARLIEST) choose({ from, to, [end]: value });
            }}
          />
        ))}
    </>
  );
}
