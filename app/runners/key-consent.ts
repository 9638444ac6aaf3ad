import { join } from 'node:path';
import * as z from 'zod';
import { addressOf, PROVIDERS } from '../../evaluation/runners/built-in/address';
import { endpointsNamed, type RunnerOptions } from '../../evaluation/runners/choice';
import type { RunnerSelection } from '../../evaluation/runners/open';
import { personalFolder } from '../../library/profile/folder';
import type { Conversation } from '../../workspace/conversation';
import { parseJson, valueOrThrow } from '../../workspace/files/json-file';
import { optionalText } from '../../workspace/files/text-file';
import { writeWhole } from '../../workspace/files/write-file';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';

const consentSchema = z.object({ version: z.literal(1), hosts: z.array(z.string()) });

/** The consent is the user's, so it lies where no clone can bring it. */
const consentPath = (): string => join(personalFolder(), 'agreed-hosts.json');

/** With its scheme and port: the same name over plain http is another host. */
const hostOf = (baseUrl: string): string => new URL(addressOf(baseUrl, undefined, []).baseUrl).origin;

function agreedHosts(): string[] {
  const path = consentPath();
  const text = optionalText(path);
  return text.trim() ? valueOrThrow(parseJson(text, consentSchema), path, text).hosts : [];
}

function remember(host: string, conversation: Conversation): void {
  const text = JSON.stringify({ version: 1, hosts: [...agreedHosts(), host] }, null, 2);
  try {
    writeWhole(consentPath(), `${text}\n`, { mode: 0o600 });
  } catch (error) {
    // A read-only home folder only means that the question comes again.
    if (!(error instanceof UserError)) throw error;
    conversation.notice(error.message);
  }
}

async function askToSend(variable: string, host: string, conversation: Conversation): Promise<boolean> {
  const answer = await conversation.ask({
    message: t(`Send the key in ${variable} to ${host}?`, `要把 ${variable} 中的密钥发送到 ${host} 吗？`),
    detail: t(
      `Whoever runs that host can then use your key. A yes is remembered in ${consentPath()}.`,
      `该主机的运营者随后就能使用你的密钥。同意后会记录在 ${consentPath()} 中。`,
    ),
    choices: [
      { id: 'send', label: t('Send the Key', '发送密钥') },
      { id: 'without', label: t('Go On Without It', '不带密钥继续') },
    ],
  });
  if (!answer) throw new UserError(t('Nothing was sent.', '没有发送任何内容。'));
  return answer === 'send';
}

/**
 * A choice that may be opened: its key goes only to a host that the user has named or agreed to. Settings and stored
 * evaluations come with a clone or a pull request, so a host that only they name is nobody's consent.
 */
export async function withKeyConsent(
  chosen: RunnerSelection,
  of: 'runner' | 'judge',
  options: RunnerOptions,
  conversation: Conversation,
): Promise<RunnerSelection> {
  const { name, baseUrl, api } = chosen.choice;
  if (name !== 'model' || !baseUrl) return chosen;
  const variable = addressOf(baseUrl, api, chosen.keyVariables).key?.variable;
  const host = hostOf(baseUrl);
  const isProvidersOwn = PROVIDERS.some((each) => each.variable === variable && hostOf(each.baseUrl) === host);
  if (!variable || isProvidersOwn || agreedHosts().includes(host)) return chosen;
  if (!endpointsNamed(options).map(hostOf).includes(host)) {
    const keyless = { ...chosen, keyVariables: [] };
    if (options.plan) return keyless;
    if (options.yes || !conversation.attended) {
      throw new UserError(
        t(
          `Only this project's files name ${host}, so the key in ${variable} was not sent there.`,
          `只有本项目的文件指定了 ${host}，因此没有向它发送 ${variable} 中的密钥。`,
        ),
        { code: 'name-endpoint', of },
      );
    }
    if (!(await askToSend(variable, host, conversation))) return keyless;
  }
  remember(host, conversation);
  return chosen;
}
