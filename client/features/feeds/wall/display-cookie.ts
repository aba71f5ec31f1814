import { useEffect } from 'react';
import { DISPLAY_COOKIE } from '../../../../models/contracts/constants.ts';
import { served } from '../../../api/base-path.ts';
import { pageData } from '../../../api/stores.ts';

/** An image cannot send a display link's secret in a header, so avatars get it as a cookie. */
export function useDisplayCookie(): void {
  useEffect(() => {
    const secret = pageData().displaySecret;
    if (secret === null) return;
    const scope = `Path=${served('/api/v11/faces')}; SameSite=Strict`;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store is missing on plain HTTP.
    document.cookie = `${DISPLAY_COOKIE}=${encodeURIComponent(secret)}; ${scope}`;
  }, []);
}
