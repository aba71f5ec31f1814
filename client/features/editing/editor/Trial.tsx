// The review's tests, run on the unsaved text.
import { Anchor, Badge, Text } from '@mantine/core';
import { t } from 'i18next';
import { Info, OctagonX, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { TrialFinding, TrialRunView } from '../../../../models/contracts/automation/trials.ts';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { includesAll, snapshotOf } from '../../../../models/rules/editing/documents.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { RunMark } from '../../../ui/marks/RunMark.tsx';
import { Problem } from '../../../ui/States.tsx';
import type { Mounted } from '../code/CodePane.tsx';
import marks from '../code/code.module.css';
import { monaco } from '../monaco/monaco.ts';
import type { EditSession } from '../session/edit-session.ts';
import classes from './editor.module.css';
import { useLinesNow, useSettledText, useStoredText } from './use-texts.ts';

const ICONS = { error: OctagonX, warning: TriangleAlert, notice: Info };
const MESSAGE_ON_LINE = 120;

interface Tested {
  edit: SharedEdit;
  session: EditSession;
}

/** Where the lines that a file was tested with are now. The findings are all of that one file. */
function useFindingLines(
  { edit, session }: Tested,
  [first]: readonly TrialFinding[],
): (line: number) => number {
  const key = edit.files.find(({ path }) => path === first?.path)?.key;
  const text = useSettledText(key === undefined ? undefined : session.doc.getText(key));
  return useLinesNow(useStoredText(edit.depot, first?.content, key !== undefined), text);
}

/** Writes each finding at the end of its line, so that none pushes the code down. */
export function FindingsOnLines({
  path,
  mounted,
  ...tested
}: Tested & { path: string; mounted: Mounted }): null {
  const runs = useRoom('trial', tested.edit.id).data?.runs;
  const findings = useMemo(
    () => runs?.flatMap((run) => run.findings.filter((one) => one.path === path)) ?? [],
    [runs, path],
  );
  const lineNow = useFindingLines(tested, findings);

  useEffect(() => {
    const { model } = mounted.bound;
    const decorations = findings.flatMap(({ line: tested, severity, message }) => {
      if (tested === null) return [];
      const line = Math.min(lineNow(tested), model.getLineCount());
      const range = new (monaco().Range)(line, 1, line, model.getLineMaxColumn(line));
      const content = message.replace(/\s+/g, ' ').slice(0, MESSAGE_ON_LINE);
      const after = {
        content: `   ${content}`,
        inlineClassName: `${marks.finding} ${marks[severity]}`,
        cursorStops: monaco().editor.InjectedTextCursorStops.Left,
      };
      const className = `${marks.found} ${marks[severity]}`;
      return { range, options: { isWholeLine: true, className, after, showIfCollapsed: true } };
    });
    const shown = mounted.code.createDecorationsCollection(decorations);
    return (): void => shown.clear();
  }, [mounted, findings, lineNow]);
  return null;
}

interface Props extends Tested {
  onOpen(path: string, line: number | null): void;
}

function FileFindings({
  findings,
  onOpen,
  ...tested
}: Props & { findings: TrialFinding[] }): ReactNode {
  const lineNow = useFindingLines(tested, findings);
  return findings.map(({ path, line: then, severity, message, rule }, index) => {
    const Icon = ICONS[severity];
    const line = then && lineNow(then);
    return (
      <button
        // biome-ignore lint/suspicious/noArrayIndexKey: a run's findings are replaced all at once
        key={index}
        type="button"
        className={classes.finding}
        title={path}
        onClick={() => onOpen(path, line)}
      >
        <Icon
          className={`${marks.severity} ${marks[severity]}`}
          role="img"
          aria-label={t(`findings.severities.${severity}`)}
        />
        <span>
          <span dir="auto">{message}</span>
          <small>
            {[line ? `${baseName(path)}:${line}` : baseName(path), rule]
              .filter(Boolean)
              .join(' · ')}
          </small>
        </span>
      </button>
    );
  });
}

function Run({
  run,
  isOutdated,
  ...rest
}: Props & { run: TrialRunView; isOutdated: boolean }): ReactNode {
  const { title, status, messages, url, findings } = run;
  const label = t(`editor.tests.statuses.${status}`);
  return (
    <div className={classes.run}>
      <div>
        <RunMark status={status} label={label} />
        <bdi>{title}</bdi>
        {isOutdated && <Badge>{t('editor.tests.isOutdated')}</Badge>}
        {url && (
          <Anchor href={url} target="_blank" rel="noreferrer" inherit>
            {t('editor.tests.log')}
          </Anchor>
        )}
      </div>
      {messages.length > 0 && <p>{messages.join('\n')}</p>}
      {[...new Set(findings.map(({ path }) => path))].map((path) => (
        <FileFindings key={path} {...rest} findings={findings.filter((one) => one.path === path)} />
      ))}
    </div>
  );
}

function useIsOutdated({ doc }: EditSession, snapshot: string | undefined): boolean {
  const [outdated, setOutdated] = useState<string>();
  useEffect(() => {
    if (!snapshot || snapshot === outdated) return undefined;
    function check(): void {
      if (snapshot && !includesAll(snapshot, snapshotOf(doc))) setOutdated(snapshot);
    }
    check();
    doc.on('update', check);
    return (): void => doc.off('update', check);
  }, [doc, snapshot, outdated]);
  return snapshot !== undefined && snapshot === outdated;
}

export function TrialPanel({ problem, ...props }: Props & { problem: string | null }): ReactNode {
  const runs = useRoom('trial', props.edit.id).data?.runs ?? [];
  const isOutdated = useIsOutdated(props.session, runs[0]?.snapshot);
  return (
    <aside className={classes.threads} aria-label={t('editor.tests.title')}>
      {problem && <Problem>{problem}</Problem>}
      <Text
        c={isOutdated ? undefined : 'dimmed'}
        fw={isOutdated ? 600 : undefined}
        size="xs"
        role="status"
      >
        {t(isOutdated ? 'editor.tests.outdated' : 'editor.tests.about')}
      </Text>
      {runs.map((run) => (
        <Run key={run.id} run={run} isOutdated={isOutdated} {...props} />
      ))}
    </aside>
  );
}
