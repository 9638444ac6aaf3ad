import { excerpt } from '../../../workspace/excerpt';
import { t } from '../../../workspace/locale';
import type { OutputFile, Run } from '../../records/evaluation';
import type { KeptFiles } from '../../records/kept-files';
import { unreadableText } from '../../records/wording';
import type { Adviser, Image } from '../../runners/runner';

type Output = Pick<Run, 'files'>;

const MAX_IMAGES = 8;
/** In base64 this is the 5 MB that the strictest provider takes. */
const LARGEST_IMAGE_BYTES = 3_750_000;

/** The files that an agent made and that have no text to show. */
export function filesWithoutText({ files }: Output): OutputFile[] {
  // Skip paths that start with a dot, because they hold tools' caches and not the agent's work.
  return files.filter(({ path, text, documentText }) => (text ?? documentText) === undefined && !/(^|\/)\./.test(path));
}

/** Tells two images of one name apart, and says nothing of their arms. */
export function imageLabel({ kept = '' }: OutputFile): string {
  return `image ${kept.slice(0, 8)}`;
}

export function notShown(names: string, cause: string): string {
  return t(
    `Ungraded: the judge cannot be shown ${excerpt(names, 200)}. ${cause} Grade this case with a command check in place of a judge.`,
    `未评分：无法把 ${excerpt(names, 200)} 交给评审查看。${cause}请改用 command 检查为该用例评分。`,
  );
}

/** The image of a file, or why there is none. */
function imageOf(file: OutputFile, place: number, judge: Adviser, keptFiles?: KeptFiles): Image | string {
  if (!file.image) return unreadableText(file);
  if (!judge.takesImages)
    return t('Only a judge at a model endpoint is sent images.', '只有模型端点上的评审才能接收图片。');
  if (place >= MAX_IMAGES || file.bytes > LARGEST_IMAGE_BYTES) {
    return t(
      `A judge is sent at most ${MAX_IMAGES} images of a run, of 3.75 MB each.`,
      `每次运行最多向评审发送 ${MAX_IMAGES} 张图片，每张不超过 3.75 MB。`,
    );
  }
  const content = keptFiles?.read(file.kept);
  return content
    ? { label: imageLabel(file), mediaType: file.image, content }
    : t('It was not kept.', '它没有被保存。');
}

/** The images that go with some outputs' text, or why they cannot be judged. A grade from a file's name would be a guess. */
export function imagesToShow(outputs: Output[], judge: Adviser, keptFiles?: KeptFiles): Image[] | { error: string } {
  const images = new Map<string, Image>();
  for (const [place, file] of outputs.flatMap((output) => [...filesWithoutText(output).entries()])) {
    const image = imageOf(file, place, judge, keptFiles);
    if (typeof image === 'string') return { error: notShown(file.path, image) };
    images.set(image.label, image);
  }
  // In the order of their hashes, so that neither arm's come first.
  return [...images.values()].sort((a, b) => a.label.localeCompare(b.label));
}
