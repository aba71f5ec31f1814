import { Anchor, Menu } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { served } from '../../../api/base-path.ts';

const FORMATS = ['diff', 'patch'] as const;

/** Downloads the version or the change at `page`, such as `/reviews/12/v2`. */
export function PatchMenu({ page }: { page: string }): ReactNode {
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <Anchor component="button" inherit>
          {t('commits.download.title')}
        </Anchor>
      </Menu.Target>
      <Menu.Dropdown>
        {FORMATS.map((format) => (
          <Menu.Item key={format} component="a" href={served(`${page}.${format}`)} download>
            {t(`commits.download.${format}`)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
