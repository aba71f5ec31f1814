import { commentsIn, expect, test } from './fixtures.ts';

/** Runs in the browser: a few frames of a canvas, as WebM. */
async function recordVideo() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 48 });
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: 'video/webm' });
  const chunks = [];
  recorder.ondataavailable = ({ data }) => data.size > 0 && chunks.push(data);
  recorder.start(50);
  for (let frame = 0; chunks.length < 5; frame++) {
    const pen = canvas.getContext('2d');
    pen.fillStyle = `hsl(${frame * 10} 80% 50%)`;
    pen.fillRect(0, 0, 64, 48);
    await new Promise(requestAnimationFrame);
  }
  await new Promise((resolve) => Object.assign(recorder, { onstop: resolve }).stop());
  return [...new Uint8Array(await new Blob(chunks).arrayBuffer())];
}

async function expectToPlay(video) {
  await video.evaluate((element) => Object.assign(element, { muted: true }).play());
  await expect(video).toHaveJSProperty('ended', true);
  await expect(video).toHaveJSProperty('videoWidth', 64);
}

test('comments have emoji, coloured code and video, each fetched when needed', async ({
  world,
  open,
}) => {
  const { id, path, depot, tree } = await world.newReview();
  await world.reviewer.comment(id, 'At 10:30:00, see `a::b::c`');
  const page = await open(world.author, `${path}#comments`);
  await expect(commentsIn(page)).toHaveCount(1);
  const fetched = () => page.evaluate(() => performance.getEntries().map(({ name }) => name));
  const extras = async () => (await fetched()).filter((name) => /ColouredCode|gemoji/.test(name));
  expect(await extras()).toEqual([]);

  await world.reviewer.comment(id, ':bee: :nothing: `:bee:`\n```python\ndef f():\n  "<b>"\n```');
  const comment = commentsIn(page).filter({ hasText: '🐝 :nothing: :bee:' });
  await expect(comment.getByText('def', { exact: true })).toHaveAttribute('style', /keyword/);
  expect(await comment.locator('pre').textContent()).toBe('def f():\n  "<b>"\n');
  expect(await extras()).toHaveLength(2);

  const clip = Buffer.from(await page.evaluate(recordVideo));
  await tree.git('reset', '--hard', 'origin/main');
  await tree.commit('Add a clip', { 'clip.webm': clip });
  await tree.push('refs/heads/main');
  await world.reviewer.comment(id, `![Linked](/view/${depot}/main/clip.webm)`);
  await expectToPlay(page.locator('video[aria-label="Linked"]'));

  const body = new FormData();
  body.set('file', new Blob([clip]), 'attached.webm');
  const { headers } = world.reviewer;
  const upload = await fetch(`${world.server.url}/api/v11/attachments`, {
    method: 'POST',
    headers,
    body,
  });
  const attachments = (await upload.json()).data.attachments.map((one) => one.id);
  await world.reviewer.post(`reviews/${id}/comments`, { body: 'Attached', attachments });
  await expectToPlay(page.locator('video[aria-label="attached.webm"]'));

  await page.goto(`/files/${depot}/main/clip.webm`);
  await expectToPlay(page.locator('video'));
});
