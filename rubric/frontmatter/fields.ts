import type { Host } from '../hosts/host';
import { HOSTS } from '../hosts/profiles';
import type { Translate } from '../language';

export type FieldType = 'text' | 'boolean' | 'choice' | 'text-or-list' | 'list' | 'map';

interface FieldDefinition {
  type: FieldType;
  /** The values of a `choice`. */
  values?: readonly string[];
  about: [en: string, zh: string];
}

const field = (type: FieldType, en: string, zh: string, values?: string[]): FieldDefinition => ({
  type,
  values,
  about: [en, zh],
});

export const MAX_DESCRIPTION = 1024;

export const SPECIFICATION_FIELDS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'];

/** Every field that the specification or some host reads. */
export const FIELDS: ReadonlyMap<string, FieldDefinition> = new Map(
  Object.entries({
    name: field(
      'text',
      "The skill's name: up to 64 lower-case letters, digits and single hyphens, the same as its folder.",
      '技能名称：最多 64 个小写字母、数字和单个连字符，须与文件夹同名。',
    ),
    description: field(
      'text',
      'What the skill does and when to use it, in up to 1,024 characters. The agent chooses the skill by this alone.',
      '技能做什么、何时使用，最多 1024 个字符。智能体仅凭它来选用技能。',
    ),
    license: field(
      'text',
      'The name of a licence, or of a licence file in the skill.',
      '许可证名称，或技能内许可证文件的名称。',
    ),
    compatibility: field(
      'text',
      'What the skill needs around it, such as a product, programs or the network. Up to 500 characters.',
      '技能对环境的要求，如产品、程序或网络。最多 500 个字符。',
    ),
    metadata: field(
      'map',
      'Properties of your own, such as an author or a version, each with a text value.',
      '自定义属性，如作者或版本，取值均为文本。',
    ),
    'allowed-tools': field(
      'text-or-list',
      'Tools that the skill may use without asking, separated by spaces.',
      '技能无需询问即可使用的工具，以空格分隔。',
    ),
    when_to_use: field(
      'text',
      'More about when to use the skill. It is listed after the description.',
      '补充说明何时使用该技能，列在描述之后。',
    ),
    'argument-hint': field(
      'text',
      'The arguments to show when the user types the command.',
      '用户输入命令时显示的参数提示。',
    ),
    arguments: field(
      'text-or-list',
      'Names for the arguments, which the body can then use as $name.',
      '参数的名称，正文中可用 $name 引用。',
    ),
    'user-invocable': field(
      'boolean',
      'False hides the skill from the menu of commands.',
      '为 false 时，技能不出现在命令菜单中。',
    ),
    'disable-model-invocation': field(
      'boolean',
      'True lets only the user start the skill.',
      '为 true 时，只有用户能启动该技能。',
    ),
    model: field(
      'text',
      'The model to use while the skill is active, or inherit.',
      '技能生效期间使用的模型，或 inherit。',
    ),
    effort: field('choice', 'How hard the model thinks while the skill is active.', '技能生效期间模型的思考强度。', [
      'low',
      'medium',
      'high',
      'xhigh',
      'max',
    ]),
    context: field(
      'choice',
      'Fork runs the skill in a subagent with a context of its own.',
      '为 fork 时，技能在拥有独立上下文的子智能体中运行。',
      ['fork'],
    ),
    agent: field('text', 'The kind of subagent for context: fork.', 'context: fork 时使用的子智能体类型。'),
    background: field('boolean', 'Whether a forked skill runs in the background.', 'fork 出的技能是否在后台运行。'),
    shell: field('choice', 'The shell for lines that run as the skill loads.', '技能加载时执行命令所用的 shell。', [
      'bash',
      'powershell',
    ]),
    paths: field(
      'text-or-list',
      'Globs: the skill is offered only for work on files that match.',
      '通配模式：仅在处理匹配的文件时提供该技能。',
    ),
    'disallowed-tools': field(
      'text-or-list',
      'Tools that are taken away while the skill is active.',
      '技能生效期间禁用的工具。',
    ),
    hooks: field('map', 'Hooks that apply while the skill is active.', '技能生效期间启用的钩子。'),
    icon: field('text', 'The icon shown beside the skill.', '显示在技能旁的图标。'),
    color: field('text', 'The colour that the skill is shown in.', '技能的显示颜色。'),
    homepage: field('text', "The address of the skill's web page.", '技能主页的网址。'),
    'command-dispatch': field(
      'choice',
      'Tool sends the command straight to a tool, past the model.',
      '为 tool 时，命令绕过模型直接交给工具。',
      ['tool'],
    ),
    'command-tool': field('text', 'The tool for command-dispatch.', 'command-dispatch 所用的工具。'),
    'command-arg-mode': field('choice', 'How arguments reach that tool.', '参数传给该工具的方式。', ['raw']),
    version: field('text', "The skill's version.", '技能的版本。'),
    author: field('text-or-list', 'Who wrote the skill.', '技能的作者。'),
    platforms: field(
      'list',
      'The systems that the skill is offered on: macos, linux, windows.',
      '提供该技能的系统：macos、linux、windows。',
    ),
    prerequisites: field(
      'map',
      'What the skill needs, as lists under env_vars and commands.',
      '技能所需的条件，分别列在 env_vars 和 commands 之下。',
    ),
    required_environment_variables: field(
      'list',
      'Variables to ask the user for, each with a name and a prompt.',
      '需要向用户索取的环境变量，各含 name 和 prompt。',
    ),
  }),
);

/** Fields that only describe a skill. It works the same on a host that ignores them. */
export const DESCRIPTIVE_FIELDS = ['version', 'author', 'homepage', 'icon', 'color', 'prerequisites', 'argument-hint'];

/** The hosts that read a field beyond the specification's. */
export function hostsReading(key: string): Host[] {
  return Object.values(HOSTS).filter(({ fields }) => fields.includes(key));
}

export interface FieldDoc {
  key: string;
  about: string;
  type: FieldType;
  /** Empty where the value is free. */
  values: readonly string[];
  required: boolean;
  /** Empty for the specification's own. */
  hosts: Host[];
}

export function fieldDocs(t: Translate): FieldDoc[] {
  return [...FIELDS].map(([key, { type, values = [], about }]) => ({
    key,
    about: t(...about),
    type,
    values: type === 'boolean' ? ['true', 'false'] : values,
    required: key === 'name' || key === 'description',
    hosts: hostsReading(key),
  }));
}
