import { Badge } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';

/** Marks a commit that is signed with an SSH key of the account `by`. */
export function Verified({ by }: { by: string | undefined }): ReactNode {
  if (!by) return null;
  return (
    <Badge component="span" variant="outline" size="sm" tt="none" color="var(--good)">
      {t('sshKeys.verified', { id: by })}
    </Badge>
  );
}
