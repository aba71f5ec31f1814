import { Menu } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { served } from '../../../api/base-path.ts';

const FORMATS = ['diff', 'patch'] as const;

/** Menu items that download the review, version or change at `page`, such as `/reviews/12/v2`. */
export function PatchItems({ page }: { page: string }): ReactNode {
  return FORMATS.map((format) => (
    <Menu.Item key={format} component="a" href={served(`${page}.${format}`)} download>
      {t(`commits.download.${format}`)}
    </Menu.Item>
  ));
}
