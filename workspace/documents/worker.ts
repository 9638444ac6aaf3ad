// Reads one document in a thread of its own, which `read-document.ts` can stop. It is a bundle of its own.
import { parentPort, workerData } from 'node:worker_threads';
import type { DocumentKind, Reading } from './read-document';

async function pdfText(content: Uint8Array): Promise<string> {
  const { extractText, getDocumentProxy } = await import('unpdf');
  const { text } = await extractText(await getDocumentProxy(content, { verbosity: 0 }));
  return text.flatMap((page, index) => (page.trim() ? `[page ${index + 1}]\n${page}` : [])).join('\n');
}

async function read({ kind, content }: { kind: DocumentKind; content: Uint8Array }): Promise<Reading> {
  const office = await import('./office');
  const readers = { pdf: pdfText, docx: office.wordText, xlsx: office.excelText, pptx: office.powerPointText };
  try {
    const text = (await readers[kind](content)).trim();
    return text ? { text } : { fault: 'no-text' };
  } catch (error) {
    return { fault: error instanceof office.TooLargeUnpacked ? 'unpacks-too-large' : 'damaged' };
  }
}

void read(workerData).then((reading) => parentPort?.postMessage(reading));
