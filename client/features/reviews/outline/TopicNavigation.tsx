import { t } from 'i18next';
import { type ReactNode, useEffect } from 'react';
import { useSnapshot } from 'valtio';
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import { parseTopic } from '../../../../models/rules/rooms.ts';
import { useCall } from '../../../api/use-call.ts';
import type { Viewer } from '../../../diff/state/actions.ts';
import { DiffNavigation } from '../../../diff/symbols/DiffNavigation.tsx';
import { usePages } from '../../../diff/symbols/pages.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { useKeys } from '../../../ui/keyboard/shortcuts.ts';
import type { Comparison } from '../../comments/in-diff/placement.ts';
import { Outline } from './Outline.tsx';
import { outline, toggleOutline } from './outline-store.ts';

interface Props {
  viewer: Viewer;
  comparison: Comparison;
}

function InReview({
  id,
  viewer,
  comparison: { from, to = 0, commit },
}: Props & { id: number }): ReactNode {
  const versions = useRoom('review', id).data?.review.versions ?? [];
  const { isOpen } = useSnapshot(outline());
  const pages = usePages();
  const { open } = pages;
  useKeys({ outline: toggleOutline });
  // biome-ignore lint/correctness/useExhaustiveDependencies: an outline that opens comes to the top
  useEffect(() => void (isOpen && open()), [isOpen]);
  const version = versions[to - 1];
  if (!version) return null;

  const { base } = version;
  const sides = commit
    ? { left: `${commit.id}^`, right: commit.id }
    : { left: versions[(from ?? 0) - 1]?.commit ?? base, right: version.commit, base };
  const shown = { review: id, number: to, version, sides, viewer, onOpen: pages.push };
  const home = {
    title: t('code.outline.title', { version: to }),
    content: <Outline {...shown} />,
    onClose: toggleOutline,
  };
  return (
    <DiffNavigation viewer={viewer} sides={sides} pages={pages} home={isOpen ? home : undefined} />
  );
}

function InChange({ id, viewer }: Props & { id: number }): ReactNode {
  const change = useCall('GET /changes/:id', { params: { id } }).data?.changes[0];
  const pages = usePages();
  const sides = change && { left: change.base, right: change.commit };
  return sides && <DiffNavigation viewer={viewer} sides={sides} pages={pages} />;
}

/** Navigation in the diff of a review or a change. */
export function TopicNavigation({ topic, ...props }: Props & { topic: Topic }): ReactNode {
  const { kind, id } = parseTopic(topic);
  const Shown = kind === 'review' ? InReview : InChange;
  return <Shown key={topic} id={id} {...props} />;
}
