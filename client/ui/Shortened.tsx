import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { truncate } from '../../models/rules/truncate.ts';

/** The start of a long text, with the rest a click away. */
export function Shortened({ text, length }: { text: string; length: number }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (text.length <= length) return <bdi>{text}</bdi>;
  return (
    <>
      <bdi>{isOpen ? text : `${truncate(text, length)}…`}</bdi>{' '}
      <Anchor component="button" inherit onClick={() => setOpen(!isOpen)}>
        {t(isOpen ? 'common.showLess' : 'common.showMore')}
      </Anchor>
    </>
  );
}
