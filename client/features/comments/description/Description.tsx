import { type ReactNode, useRef, useState } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { shownBodyOf, withTick } from '../../../../models/rules/reviews/descriptions.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { applyReviews } from '../../../sync/review-view.ts';
import { Ticking } from '../../../ui/markdown/ChecklistBox.tsx';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import { Attachments } from '../composer/Attachments.tsx';

/** A review's description below its title, with its attachments. Whoever may edit it can tick its checklists. */
export function Description({ review }: { review: ReviewView }): ReactNode {
  const { id, attachments = [], canEditReviewers: canEdit } = review;
  /** With the ticks that are on their way. They are sent in turn, each on top of the one before. */
  const [ticked, setTicked] = useState<string | null>(null);
  const sending = useRef<Promise<unknown>>(Promise.resolve());
  const previous = ticked ?? review.description;

  function tick(line: number, isTicked: boolean): void {
    const description = withTick(previous, line, isTicked);
    setTicked(description);
    const sent = sending.current
      .then(() =>
        call('POST /reviews/:id/describe', { params: { id }, body: { description, previous } }),
      )
      .then(applyReviews, reportFailure)
      .finally(() => sending.current === sent && setTicked(null));
    sending.current = sent;
  }

  return (
    <Ticking value={canEdit ? tick : null}>
      <Markdown
        text={shownBodyOf(previous)}
        importedInto={review.versions[0]?.imported && review.depot}
      />
      <Attachments files={attachments} />
    </Ticking>
  );
}
