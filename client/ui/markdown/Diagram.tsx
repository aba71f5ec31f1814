import { useComputedColorScheme } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useIsHydrated } from '../../api/browser-facts.ts';
import classes from './markdown.module.css';

/** A Mermaid diagram. Its frame has one height until it is enlarged, so its arrival moves nothing. */
export function Diagram({ text }: { text: string }): ReactNode {
  const isDark = useComputedColorScheme() === 'dark';
  const [isEnlarged, setEnlarged] = useState(false);
  const { data: image, error } = useQuery({
    queryKey: ['diagram', text, isDark],
    queryFn: async () => (await import('./draw-diagram.ts')).drawDiagram(text, isDark),
    enabled: useIsHydrated(),
    staleTime: 'static',
    retry: false,
  });
  if (!image) {
    return (
      <pre className={classes.diagram}>
        {error && <strong>{t('markdown.notDrawn', { reason: error.message })}</strong>}
        <code>{text}</code>
      </pre>
    );
  }
  return (
    <button
      type="button"
      className={classes.diagram}
      title={t('markdown.enlarge')}
      aria-pressed={isEnlarged}
      onClick={() => setEnlarged(!isEnlarged)}
    >
      <img src={image} alt={t('markdown.diagram', { text })} />
    </button>
  );
}
