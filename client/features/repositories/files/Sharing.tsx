import { Button, Loader, Popover, Stack } from '@mantine/core';
import { t } from 'i18next';
import { Link2, Terminal } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Place } from '../../../../models/contracts/repositories/files.ts';
import { parseLineSpan } from '../../../../models/rules/repositories/diffs/line-spans.ts';
import { call } from '../../../api/call.ts';
import { asFailure, type Failure } from '../../../api/failure.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';
import { Copyable } from '../../../ui/Copyable.tsx';
import { Problem } from '../../../ui/States.tsx';
import { exactVersion } from '../places/address.ts';

function Pending({ failure }: { failure: Failure | null }): ReactNode {
  if (failure) return <Problem>{failure.message}</Problem>;
  return <Loader size="xs" aria-label={t('common.loading')} />;
}

export function CloneAddress({ depot }: { depot: string }): ReactNode {
  const { data, failure } = useCall('GET /depots/:name', { params: { name: depot } });
  const { cloneUrl, sshUrl } = data?.depots[0] ?? {};
  if (!cloneUrl) return <Pending failure={failure} />;
  return (
    <Stack gap={4}>
      <Copyable text={cloneUrl} />
      {sshUrl && <Copyable text={sshUrl} />}
    </Stack>
  );
}

/** Lines are linked at the revision on screen, even if the branch has moved on since. */
function addressToShare(place: Place | null): string {
  const url = new URL(location.href);
  const v = place && parseLineSpan(url.hash) && exactVersion(place);
  if (v) url.searchParams.set('v', v);
  return url.pathname + url.search + url.hash;
}

export function ShortLink({ place }: { place: Place | null }): ReactNode {
  const [address] = useState(() => addressToShare(place));
  const [uri, setUri] = useState<string | null>(null);
  const [failure, setFailure] = useState<Failure | null>(null);
  useEffect(() => {
    call('POST /links', { body: { uri: address } }).then(
      (reply) => setUri(reply.uri),
      (error: unknown) => setFailure(asFailure(error)),
    );
  }, [address]);
  return uri ? <Copyable text={uri} /> : <Pending failure={failure} />;
}

function Offer({ button, children }: { button: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Popover position="bottom-end" width={340} shadow="md" withinPortal={false}>
      <Popover.Target>{button}</Popover.Target>
      <Popover.Dropdown p="xs">{children}</Popover.Dropdown>
    </Popover>
  );
}

export function CloneButton({ depot }: { depot: string }): ReactNode {
  const button = <Button leftSection={<Terminal />}>{t('files.clone')}</Button>;
  return (
    <Offer button={button}>
      <CloneAddress depot={depot} />
    </Offer>
  );
}

export function ShortLinkButton({ place }: { place: Place | null }): ReactNode {
  const user = useUser();
  const button = (
    <Button variant="default" leftSection={<Link2 />} onClick={user ? undefined : askToLogIn}>
      {t('files.shortLink')}
    </Button>
  );
  if (!user) return button;
  return (
    <Offer button={button}>
      <ShortLink place={place} />
    </Offer>
  );
}
