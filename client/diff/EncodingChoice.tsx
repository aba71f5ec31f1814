import { NativeSelect } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { CodePage, Content } from '../../models/contracts/repositories/diffs.ts';
import { CODE_PAGES } from '../../models/contracts/repositories/encodings.ts';
import { chooseEncoding, useChosenEncoding } from './state/chosen-encoding.ts';

function asCodePage(name: string): CodePage | undefined {
  return CODE_PAGES.find((one) => one === name);
}

/** Lets a reader correct the guess for a text that is not in Unicode. */
export function EncodingChoice({
  depot,
  of,
}: {
  depot: string;
  of: (Content | null)[];
}): ReactNode {
  const shown = of.map((one) => one?.format === 'text' && asCodePage(one.encoding)).find(Boolean);
  const chosen = useChosenEncoding(depot);
  if (!shown) return null;
  const usual = { value: '', label: t(chosen ? 'diff.detectEncoding' : 'diff.otherEncoding') };
  return (
    <NativeSelect
      size="xs"
      display="inline-block"
      aria-label={t('diff.otherEncoding')}
      data={[usual, ...CODE_PAGES]}
      value={chosen ?? ''}
      onChange={({ currentTarget }) => chooseEncoding(depot, asCodePage(currentTarget.value))}
    />
  );
}
