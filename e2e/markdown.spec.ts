import { expectAccessible } from './axe.ts';
import { button, commentsIn, expect, LOADED, test, visit, withResolvers } from './fixtures.ts';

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
  const page = await open(world.author, `${path}#comments`, LOADED);
  await expect(commentsIn(page)).toHaveCount(1);
  const fetched = () => page.evaluate(() => performance.getEntries().map(({ name }) => name));
  const extras = async () =>
    (await fetched()).filter((name) => /ColouredCode|gemoji|diagram/.test(name));
  expect(await extras()).toEqual([]);

  await world.reviewer.comment(id, ':bee: :nothing: `:bee:`\n```python\ndef f():\n  "<b>"\n```');
  const comment = commentsIn(page).filter({ hasText: '🐝 :nothing: :bee:' });
  await expect(comment.getByText('def', { exact: true })).toHaveAttribute('style', /keyword/);
  expect(await comment.locator('pre').textContent()).toBe('def f():\n  "<b>"\n');
  expect(await extras()).toHaveLength(2);

  const fenced = (code) => `\`\`\`mermaid\n${code}\n\`\`\``;
  const diagrams = [fenced('graph LR\n  Cart --> Till'), fenced('graph what')].join('\n');
  await world.reviewer.comment(id, `> [!WARNING]\n> Mind the till\n\n${diagrams}`);
  const diagram = page.getByRole('img', { name: /^Diagram: graph LR/ });
  await expect.poll(() => diagram.evaluate((image) => image.naturalWidth)).toBeGreaterThan(100);
  await expect(page.getByText(/The diagram cannot be drawn/)).toBeVisible();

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

  await visit(page, `/files/${depot}/main/clip.webm`);
  await expectToPlay(page.locator('video'));
});

test('a description takes a pasted picture, mentions, ticks and a hosted video', async ({
  world,
  open,
}) => {
  const { id, path } = await world.newReview();
  const [author, reader] = [await open(world.author, path), await open(world.reviewer, path)];
  await button(author, 'Edit review').click();
  await author.getByRole('menuitem', { name: /description/i }).click();
  const box = author.getByRole('dialog').getByRole('textbox');
  await box.fill('Title\n\n- [ ] Docs\n- [ ] Tests\n\nhttps://youtu.be/abcdefghijk @Override');
  await box.pressSequentially(' @revi');
  await author.getByRole('option').click();
  await box.evaluate(async (element) => {
    const canvas = new OffscreenCanvas(8, 8);
    canvas.getContext('2d');
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob()], 'shot.png'));
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await button(author, 'Preview').click();
  await expectAccessible(author.getByRole('dialog'));
  await button(author, 'Save').click();

  await expect(reader.getByRole('img', { name: 'shot.png' })).toHaveJSProperty('naturalWidth', 8);
  await expect(reader.getByRole('link', { name: /^@/ })).toHaveText(['@reviewer']);
  for (const item of ['Docs', 'Tests']) await author.getByRole('checkbox', { name: item }).check();
  await expect(reader.getByRole('checkbox', { name: 'Tests' })).toBeChecked();
  await expect(reader.getByRole('checkbox', { name: 'Tests' })).toBeDisabled();
  expect((await world.author.review(id)).description).toContain('- [x] Docs\n- [x] Tests');

  await reader.route('https://www.youtube-nocookie.com/**', (route) =>
    route.fulfill({ contentType: 'text/html', body: 'A player' }),
  );
  await expect(reader.locator('iframe')).toHaveCount(0);
  await button(reader, 'Show more').click();
  await button(reader, 'Load video from youtu.be').click();
  await expect(reader.frameLocator('iframe').getByText('A player')).toBeVisible();
});

test('no key is lost while the composer loads', async ({ world, open }) => {
  const { path } = await world.newReview();
  const page = await open(world.reviewer, '/livez', LOADED);
  const { promise: released, resolve: release } = withResolvers();
  await page.route('**/CommentComposer-*.js', (route) => released.then(() => route.continue()));
  await page.goto(`${path}#comments`);
  await page.getByLabel('Write a comment').click();
  await page.keyboard.type('Frst');
  for (let step = 0; step < 3; step++) await page.keyboard.press('ArrowLeft');
  await expect(button(page, 'Post')).toHaveCount(0);
  release();
  await expect(button(page, 'Post')).toBeVisible();
  await page.keyboard.type('i');
  await expect(page.getByLabel('Write a comment')).toHaveValue('First');
});
