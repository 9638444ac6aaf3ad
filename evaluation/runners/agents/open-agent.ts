import { join } from 'node:path';
import { findProgram } from '../../../workspace/command-line';
import { t } from '../../../workspace/locale';
import { runProcess } from '../../../workspace/process';
import { UserError } from '../../../workspace/user-error';
import { ADVICE_TIMEOUT_MS, failureOf, requireAnswer } from '../endings';
import { findCover } from '../mocks/mounts';
import { withShims } from '../mocks/shims';
import { inScratchFolder, installSkills } from '../run-folder';
import type { Backend, RunEnd, RunOutput, RunRequest } from '../runner';
import { readSkill } from '../skill-text';
import { triggered } from '../trigger';
import type { Agent, AgentOptions, ListedSkill } from './agent';
import { claude } from './claude';
import { codex } from './codex';
import { leakIn, strayCopy } from './contamination';
import { drive } from './drive';
import { gemini } from './gemini';
import { AGENTS, type AgentName } from './names';
import { opencode } from './opencode';
import { SANDBOX_PROBE } from './user-setup';

const SETUPS = { claude, codex, opencode, gemini };
const ADVICE_TURNS = 4;

async function installed(name: AgentName): Promise<{ program: string; version: string }> {
  const { title, npmPackage } = AGENTS[name];
  const program = findProgram(name);
  if (!program) {
    throw new UserError(
      t(
        `${title} was not found: there is no \`${name}\` on PATH. Install it with \`npm install -g ${npmPackage}\`, and log in.`,
        `找不到 ${title}：PATH 中没有 \`${name}\`。请用 \`npm install -g ${npmPackage}\` 安装并登录。`,
      ),
    );
  }
  const result = await inScratchFolder((cwd) => runProcess({ argv: [program, '--version'], cwd, timeoutMs: 120_000 }));
  const version = !failureOf(title, result) && /\d+\.\d+[\w.-]*/.exec(result.stdout)?.[0];
  if (version) return { program, version };
  const said = (result.stderr || result.stdout).trim();
  throw new UserError(t(`\`${program} --version\` failed. ${said}`, `\`${program} --version\` 失败。${said}`));
}

function permissionsOf(title: string, { confines, billedKey }: Agent): string {
  const writing = t(
    'It can read whatever you can. Its own sandbox lets its commands write only in their fresh folder and temporary ones.',
    '它能读取你能读取的任何内容。其自带沙箱只允许命令写入全新的文件夹和临时文件夹。',
  );
  const rights = {
    nothing: t(
      'There is no sandbox: it can read, change and send whatever you can.',
      '没有沙箱：你能读取、修改和发送的内容，它都可以。',
    ),
    writing: writing + t(' They can use the network.', '这些命令可以访问网络。'),
    'writing and network': writing + t(' They have no network.', '这些命令无法访问网络。'),
  }[confines];
  const payer = billedKey
    ? t(
        `Starts ${title}, which bills the API key in ${billedKey}.`,
        `启动 ${title}，费用计入 ${billedKey} 中的 API 密钥。`,
      )
    : t(`Starts ${title} on your login, at your cost.`, `以你的登录身份启动 ${title}，费用由你承担。`);
  return payer + t(` It runs commands without asking. ${rights}`, `它会不经询问直接运行命令。${rights}`);
}

/** Agents know a skill by its folder's name or by the one in its frontmatter. */
function namesOf({ skillName, skillFolder }: RunRequest): string[] {
  return [skillName, (skillFolder && readSkill(join(skillFolder, 'SKILL.md')).name) || skillName];
}

function vet(listed: ListedSkill[], request: RunRequest): RunEnd | undefined {
  const evidence = strayCopy(listed, request);
  if (evidence) return { kind: 'contaminated', evidence };
  const names = namesOf(request);
  if (!request.skillFolder || listed.some(({ name }) => names.includes(name))) return undefined;
  const message = t(
    `It does not list "${request.skillName}", so the arms would not differ. The skill's findings tell what makes a host drop a skill.`,
    `它没有列出“${request.skillName}”，两组因此不会有差别。该技能的检查结果会指出宿主丢弃技能的原因。`,
  );
  return { kind: 'error', message, fatal: true };
}

/** `/name` and `$name` in a prompt have the agent insert the skill, with no event to show it. */
function deliveryOf(transcript: RunOutput['transcript'], request: RunRequest, name: AgentName): RunOutput['delivery'] {
  if (!request.skillFolder) return 'not-triggered';
  const words = request.prompt.trim().split(/[\s,.:;!?]+/);
  const invoked = (skill: string): boolean =>
    name === 'codex' ? words.includes(`$${skill}`) : name === 'claude' && words[0] === `/${skill}`;
  return namesOf(request).some((skill) => invoked(skill) || triggered(transcript, skill))
    ? 'triggered'
    : 'not-triggered';
}

/** An agent program of the user's, on their own login. */
export async function openAgent(name: AgentName, options: AgentOptions): Promise<Backend> {
  const { title } = AGENTS[name];
  const { program, version } = await installed(name);
  const agent = await SETUPS[name](options);
  const identity = {
    name,
    model: agent.model,
    detail: `${title} ${version}${agent.confines === 'nothing' ? '' : ', sandboxed'}`,
  };
  const cover = await findCover(agent.confines === 'nothing' ? undefined : SANDBOX_PROBE);
  const safeguards = { mounts: cover !== undefined, sandbox: agent.confines === 'writing and network' };
  const run = async (request: RunRequest): Promise<RunOutput> => {
    await installSkills(request, agent.skillsFolder);
    const skill = { name: request.skillName, isInstalled: request.skillFolder !== undefined };
    const start = (mcpServers?: Record<string, string>): ReturnType<typeof drive> =>
      withShims(
        request,
        (mocked) =>
          drive(program, title, agent, {
            ...mocked,
            launcher: cover?.(mocked.fullPaths),
            skill,
            mcpServers,
            vet: (listed) => vet(listed, request),
          }),
        { ownMailbox: agent.mailbox && join(request.folder, agent.mailbox) },
      );
    const reading = request.mocks?.tools.length
      ? await (await import('../mocks/mcp-server')).withMcpServers(request.mocks, start)
      : await start();
    const { end, answer, transcript, usage, skills: skillsSeen } = reading;
    const evidence = leakIn(transcript, request);
    const delivery = deliveryOf(transcript, request, name);
    return {
      end: evidence ? { kind: 'contaminated', evidence } : end,
      answer,
      transcript,
      usage,
      delivery,
      skillsSeen,
    };
  };
  const isolation = [
    agent.isolation,
    t(
      'In every run it listed its skills, and its tool calls were searched for the cases and for other copies of the skill.',
      '每次运行时它都列出了自己的技能，其工具调用也经过检查，以确认没有读取用例或该技能的其他副本。',
    ),
  ];
  return {
    runner: { identity, permissions: permissionsOf(title, agent), isolation, safeguards, run },
    adviser: {
      identity,
      ask: ({ system, prompt, signal }) =>
        inScratchFolder(async (folder) => {
          const task = {
            folder,
            prompt: `${system}\n\n${prompt}`,
            timeoutMs: ADVICE_TIMEOUT_MS,
            maxTurns: ADVICE_TURNS,
            signal,
          };
          const { end, answer, usage } = await drive(program, title, agent, task);
          requireAnswer(end);
          return { text: answer, usage };
        }),
    },
  };
}
