import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { readOutputFile } from '../../app/evaluation/output-file';
import { renderedReport } from '../../app/evaluation/report';
import { readDocument } from '../../workspace/documents/read-document';
import { UserError } from '../../workspace/user-error';
import { contextOf, project } from './run-context';

const OFFICE = 'http://schemas.openxmlformats.org';
const LINK = `${OFFICE}/officeDocument/2006/relationships`;
const zip = (parts) => zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
const links = (...targets) =>
  `<Relationships xmlns="${OFFICE}/package/2006/relationships">${targets.map((target, at) => `<Relationship Id="r${at}" Type="${LINK}/worksheet" Target="${target}"/>`).join('')}</Relationships>`;
const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
const WORD = `xmlns:w="${OFFICE}/wordprocessingml/2006/main"`;
const docx = (text) =>
  zip({
    'word/document.xml': `<w:document ${WORD}><w:body>${paragraph(text)}</w:body></w:document>`,
    'word/footer1.xml': `<w:ftr ${WORD}>${paragraph('Draft')}</w:ftr>`,
  });
const xlsx = zip({
  'xl/workbook.xml': `<workbook xmlns:r="${LINK}"><sheets><sheet name="May" sheetId="1" r:id="r0"/></sheets></workbook>`,
  'xl/_rels/workbook.xml.rels': links('worksheets/sheet1.xml'),
  'xl/worksheets/sheet1.xml':
    '<worksheet><sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>合计</t></is></c><c r="B1"><v>21</v></c><c r="C1"><f>B1*2</f><v/></c></row></sheetData></worksheet>',
});
const slide = (text) => `<sld><p><t>${text}</t></p></sld>`;
const pptx = zip({
  'ppt/presentation.xml': `<presentation xmlns:r="${LINK}"><sldId id="1" r:id="r1"/><sldId id="2" r:id="r0"/></presentation>`,
  'ppt/_rels/presentation.xml.rels': links('slides/slide1.xml', '/ppt/slides/slide2.xml'),
  'ppt/slides/slide1.xml': slide('Last'),
  'ppt/slides/slide2.xml': slide('First'),
});
const drawing = deflateSync('BT /F 12 Tf 20 20 Td (Total due) Tj ET').toString('latin1');
const pdf = Buffer.from(
  `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length ${drawing.length}/Filter/FlateDecode>> stream
${drawing}
endstream endobj
trailer <</Root 1 0 R>>`,
  'latin1',
);
const PNG = Buffer.from('\x89PNG\r\n\x1a\n\0\0', 'latin1');

const judged = [{ id: 1, prompt: 'Write it.', assertions: ['It names a code'] }];
const writes = (files) => (request) => {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(request.folder, name), content);
  return 'Done.';
};
const quotes = (quote) => ({ grades: [{ quote, passed: true }] });

describe('documents', () => {
  it.each([
    ['xlsx', { text: expect.stringMatching(/^\[sheet May\]\n合计\t21\s+\[formulas\]\nC1: =B1\*2$/) }, xlsx],
    ['pptx', { text: '[slide 1]\nFirst\n[slide 2]\nLast' }, pptx],
    ['pdf', { text: '[page 1]\nTotal due' }, pdf],
    ['pdf', { fault: 'damaged' }, pdf.subarray(0, 30)],
    ['docx', { fault: 'unpacks-too-large' }, zipSync({ 'a.xml': new Uint8Array(51 * 2 ** 20) }, { level: 1 })],
  ] as const)('reads a %s file as %j', async (kind, reading, content) => {
    expect(await readDocument(kind, content)).toEqual(reading);
  });

  it('gives a judge the text of a Word file', async () => {
    const context = contextOf(writes({ 'a.docx': docx('Code ZX-9') }), {}, () => quotes('Code ZX-9'));
    const { runs } = await project(judged).run(context, { runsPerCase: 1 });
    expect(runs[0]).toMatchObject({ outcome: 'passed', files: [{ documentText: 'Code ZX-9\n[footer]\nDraft' }] });
  });

  it("gives a judge an input's text too", async () => {
    const context = contextOf(undefined, {}, () => quotes('ZX-9'));
    await project([{ ...judged[0], files: ['evals/a.docx'] }], { 'evals/a.docx': docx('Due in May') }).run(context);
    expect(context.questions[0]).toContain('File a.docx:\nDue in May');
  });

  it('searches what a document says, and fails one that is broken', async () => {
    const checks = ['file-contains', 'file-not-contains'].map((type) => ({ type, path: 'a.docx', value: 'ZX-9' }));
    const agent = (request) => writes({ 'a.docx': request.skillFolder ? docx('Code ZX-9') : PNG })(request);
    const { runs } = await project([{ prompt: 'Write it.', checks }]).run(contextOf(agent), { runsPerCase: 1 });
    expect(runs).toMatchObject([
      { grades: [{ passed: true }, { passed: false }] },
      { grades: [{ passed: false }, { passed: false }] },
    ]);
  });
});

describe('images', () => {
  const run = async (judge) => {
    const context = contextOf(writes({ 'chart.png': PNG }), {}, () => '');
    Object.assign(context.judge, judge);
    return (await project(judged).run(context, { runsPerCase: 2 })).runs[0];
  };

  it('go to a judge that takes them', async () => {
    const ask = async ({ images: [{ label, content }] }) => ({
      text: JSON.stringify(quotes(PNG.equals(content) && label)),
      usage: {},
    });
    expect(await run({ takesImages: true, ask })).toMatchObject({ outcome: 'passed' });
  });

  it.each([
    [{}, 'Only a judge at a model endpoint'],
    [{ takesImages: true, ask: async () => ({ text: 'NO IMAGE', usage: {} }) }, 'sees none'],
    [{ takesImages: true, ask: () => Promise.reject(new UserError('No image input.')) }, 'No image input.'],
  ])('leave the run ungraded with any other', async (judge, cause) => {
    expect(await run(judge)).toMatchObject({ outcome: 'errored', gradingError: expect.stringContaining(cause) });
  });
});

it('keeps files without their secrets or what links lead to, and reports carry them as bare bytes', async () => {
  vi.stubEnv('DEMO_API_KEY', 'made-up-key-4711');
  const { root, folder, run } = project([{ id: 1, prompt: 'Go.', checks: [{ type: 'contains', value: 'Done' }] }]);
  const page = '<script>alert(1)</script>';
  const agent = (request) => {
    mkdirSync(join(request.folder, '.git'));
    symlinkSync(join(folder, 'SKILL.md'), join(request.folder, 'link'));
    const key = process.env.DEMO_API_KEY;
    const big = Buffer.alloc(11 * 2 ** 20);
    return writes({ 'a.html': page, big, env: `k ${key}`, wide: Buffer.from(key, 'utf16le') })(request);
  };
  const { runs } = await run(contextOf(agent), { runsPerCase: 1 });
  vi.unstubAllEnvs();
  expect(runs[0].folder.notKept).toEqual(['.git', 'big', 'env', 'link', 'wide']);
  const store = join(root, '.skillgauge/runs/files');
  const kept = readdirSync(store).map((name) => readFileSync(join(store, name), 'utf8'));
  expect(kept.sort()).toEqual([page, 'k [hidden]']);
  const report = renderedReport({ skill: folder, format: 'html' });
  expect(report).toContain(`<a download="a.html" href="data:application/octet-stream;base64,${btoa(page)}">`);
  expect(report).not.toContain('<script');
  expect(renderedReport({ skill: folder, format: 'html', inEditor: true })).toContain('data-action="openFile"');
  expect(readOutputFile({ skill: folder, case: '1', arm: 'with', run: 1, path: 'a.html' }).text).toBe(page);
});
