import type { Arm } from '../../evaluation/records/evaluation';
import { slotKey } from '../../evaluation/records/slots';
import { keptFilesOf } from '../../evaluation/store/store';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import type { ReportRequest } from './report';
import { resolveSkill, storedEvaluation } from './stored';

export interface OutputFileRequest extends ReportRequest {
  case: string;
  arm: Arm;
  run: number;
  path: string;
}

export interface OpenedFile {
  base64: string;
  /** Of a text file or a document. */
  text?: string;
  /** The media type of an image. */
  image?: string;
}

/** One file that a stored run made. */
export function readOutputFile(request: OutputFileRequest): OpenedFile {
  const place = resolveSkill(request.skill);
  const key = slotKey({ caseId: request.case, arm: request.arm, number: request.run });
  const run = storedEvaluation(place, request.id).runs.find((each) => slotKey(each) === key);
  const file = run?.files.find(({ path }) => path === request.path);
  const content = keptFilesOf(place.root).read(file?.kept);
  if (!file || !content) {
    const message = t(`${request.path} is no longer stored.`, `${request.path} 已不在存储中。`);
    throw new UserError(message, { code: 'evaluate' });
  }
  const isText = !file.image && !content.includes(0);
  const text = file.documentText ?? (isText ? content.toString() : undefined);
  return { base64: content.toString('base64'), text, image: file.image };
}
