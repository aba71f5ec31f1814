import { Badge, Menu, UnstyledButton } from '@mantine/core';
import { t } from 'i18next';
import { Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';

const ReleaseDialog = lazyDialog(async () => (await import('./Release.tsx')).ReleaseDialog);

/** Says that a review is private, to whom, and offers its release. */
export function PrivateMark({ review }: { review: ReviewView }): ReactNode {
  const [releasing, setReleasing] = useState<{ id: string; name: string } | null>(null);
  const { privateTo } = review;
  if (privateTo.length === 0) return null;
  const names = privateTo.map(({ name }) => name ?? t('privacy.unnamed')).join(', ');
  const releasable = privateTo.flatMap(({ id, name, canRelease }) =>
    canRelease && id && name ? { id, name } : [],
  );
  return (
    <>
      <Menu position="bottom-start" width={300}>
        <Menu.Target>
          <UnstyledButton display="flex">
            <Badge leftSection={<Lock style={{ width: 11 }} />} style={{ cursor: 'pointer' }}>
              {t('projects.private')}
            </Badge>
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>
            {t('privacy.privateTo', { names })}{' '}
            {releasable.length === 0 && t('privacy.whoReleases')}
          </Menu.Label>
          {releasable.map((project) => (
            <Menu.Item key={project.id} onClick={() => setReleasing(project)}>
              {t('privacy.releaseTitle', { name: project.name })}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {releasing && (
        <ReleaseDialog project={releasing} review={review.id} onClose={() => setReleasing(null)} />
      )}
    </>
  );
}
