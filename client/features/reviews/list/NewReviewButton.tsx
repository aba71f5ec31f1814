import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';

/** Leads to the comparison of two branches, into the depot and branch that the list shows. */
export function NewReviewButton({ depot }: { depot?: string }): ReactNode {
  const [params] = useSearchParams();
  const place = { depot: depot ?? params.get('depot') ?? '', base: params.get('branch') ?? '' };
  const search = String(new URLSearchParams(Object.entries(place).filter(([, name]) => name)));
  return (
    <Button component={Link} to={{ pathname: '/compare', search }} leftSection={<Plus />}>
      {t('reviews.new')}
    </Button>
  );
}
