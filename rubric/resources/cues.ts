const anyOf = (english: string, chinese: string): string => String.raw`\b(?:${english})\b|${chinese}`;
const pattern = (source: string, flags = 'i'): RegExp => new RegExp(source, flags);

const lookUp = anyOf(
  'see|refer to|consult|(?:documented|described|explained|detailed|defined|listed|provided|available|found) (?:in|at)',
  '详见|参见|参考|参阅|查阅|(?<![意常可看])见',
);
const use = anyOf(
  'read|load|open|follow|(?<!the )following|fill (?:in|out)|apply|start from|run|execute|call|use|using|via|with|from|per|check|review|copy|template|bundled|included|python3?|node|bash',
  '读|加载|打开|查看|运行|执行|调用|使用|用|按照?|根据|复制|通过',
);
const writeVerb =
  'save[sd]?|writes?|written|creates?|created|generates?|generated|outputs?|produces?|stores?|stored|adds?|append|put|place|export|emit|record|log|download|move|extract|rename|emits|dump|snapshot|persist|caches?';
/** In "write it as described in X", X is read. */
const source = String.raw`\b(?:using|following|according|based on|as \w+(?:ed|n) in)\b`;
const write = [
  String.raw`\b(?:${writeVerb})\b:?(?: (?:or|and|update|a|an|the|new|files?|script|one))* $`,
  String.raw`\bcreate (?:an? |new )*(?:file|template|page|script):? $`,
  String.raw`\b(?:${writeVerb}|copy(?!-))\b(?:(?!${source})[^.;:]){0,60} (?:to|into|as|in|at|under|called|named):? $`,
  String.raw`\b(?:${writeVerb}|copy)\b[^.;:]{0,60}(?<!according) to:? $`,
  '(?<!look|dig|dive|cd|go) into:? $',
  '(?:写入|写到|保存|存到|存入|存为|输出|生成|创建|新建|追加|导出|放到|放入|放在|移到|复制到|记录到)[^，。；用见读行载]{0,8}$',
  String.raw`(?:\s>>?|\s-o|--out\S*|\btee(?: -a)?|\btouch)[ =]?["']?$`,
].join('|');
const example = String.raw`\be\.g\b|\b(?:for (?:example|instance)|such as|(?<!would |['’]d |you )like|say(?=,| \W| $)|might|could|would(?! like))\b|\b(?:examples?|bad|good|wrong|before|after):|例如|比如|譬如|(?:^|[（(，、：])如(?![果需有何下])|(?:示例|案例|错误|正确)：|[❌✗]`;

/** The words around a path that tell a file which the skill must ship from one that it only speaks of. */
export const cues = {
  /** Sends the reader to a document. */
  lookUp: pattern(lookUp, 'gi'),
  /** Takes a file as an input. */
  use: pattern(use, 'gi'),
  /** Ends the text before a file that is made. */
  write: pattern(write),
  /** The same before the target of a link, and so with its label. */
  savedAs: pattern(String.raw`(?:\b(?:save|write)\b[^.;:]{0,40}? (?:to|as) |(?:保存[到为至]|写入|输出到) ?)\S*$`),
  /** Starts the text after one. */
  made: pattern(
    String.raw`^ (?:is|are|gets|will be) (?:\w+ly )?(?:created|generated|written(?! to be| in\b| for\b)|produced)\b|^ ?(?:[会将][被在由]?|自动)[^，。；]{0,8}(?:生成|创建)[，。；]`,
  ),
  example: pattern(example, 'gi'),
  /** Ends the text before a file that is not any particular one, or is someone else's. */
  unowned: pattern(
    String.raw`(?:\b(?:an?|any|no|your(?: own)?|their|existing|(?!skill|folder|directory|t?here|that|it\b|let)\w+['’]s|users['’])|(?:项目|仓库|用户)[^，。；]{0,4}) ?(?:□(?:,|,? and|,? or| ?[、和或]) ?)*$`,
  ),
  /** Ends the text before a path in a piece of source code. */
  sourceCode: /(?:\b(?:from|import) |\b(?:require|import|url|fetch)\(|\b(?:src|href)=)["']$/,
  /** Has the skill's scripts copied to where they are run. */
  copiesScripts: pattern(
    String.raw`\bcopy [^.\n]{0,40}\bscripts\b[^.\n]{0,40} (?:in)?to (?:the|your) (?:\S+ )?(?:project|repo|workspace)|(?:脚本|scripts)[^。\n]{0,12}(?:复制|拷贝)[到至][^。\n]{0,6}(?:项目|工程|仓库)`,
  ),
  /** Tells the agent that paths count from the plugin's folder. */
  pluginFolder: pattern(String.raw`\bplugin(?:['’]s)? (?:root|dir|folder)|插件的?根?目录`),
  /** The sentence allows for the file's absence. */
  optional: pattern(
    anyOf(
      String.raw`(?:if|when|whether)\b[^.]{0,80}\b(?:exists?|present|missing|absent)|if (?:available|any|created|there is one)|(?<!non-|not )optional(?:ly)?|may (?:also )?(?:contain|exist)|not yet|planned|(?<=\()future(?=\))|coming soon|no longer|(?:was|were|been) (?:removed|deleted)|git-?ignored|not (?:committed|shipped|bundled|checked in)`,
      '(?:如果?|若)[^。]{0,60}存在|不存在|如有|若有|如果有(?= ?[_\\x60])|可选|待补充|已删除|已移除|不入库',
    ),
  ),
  /** The sentence after a path says what to do without the file. */
  fallback: pattern(
    String.raw`\b(?:if|when|where|should)\b (?:(?:it|(?:the|this|that) (?:\w+ )?(?:file|config\w*)|_+)(?: is|['’]s| does| has)? ?)?(?:missing|absent|unavailable|n(?:o|['’])t (?:exist|there|present|found|available))|\b(?:without (?:it|(?:the|this|that) file)|there is no(?:ne| such))\b|没有[这该此它]|(?:[若如该此]|如果|文件|配置)(?:不存在|缺失)|^(?:不存在|缺失|找不到|没有)[时则就的]`,
  ),
  /** The sentence is about the files of some repository. */
  otherProject: pattern(
    anyOf(
      String.raw`(?<!\b(?:on|against|over|across|into) (?:the )?)(?:(?:project|repo|repository|workspace)(?:['’]s)? root|(?:your|their|users?['’]s?|target|upstream|cloned|current|host) (?:own )?(?:project|repo|repository|codebase|checkout|workspace)|(?:the|that) (?:project|repo|repository)['’]s|(?:in|from) the (?!skill|plugin|same)[\w/.\x60-]+ repo(?:sitory)?)`,
      '项目根目录|仓库根|(?:用户|目标|上游|当前|你)的?(?:项目|仓库|工程|代码库)|(?:仓库|源码|工程)(?:目录)?[中里内下]',
    ),
  ),
  /** Ends the text before a file that the agent is told to keep away from. */
  ban: pattern(
    String.raw`(?:\b(?:do not|don['’]t|never) (?:use|run|call)|(?:不要|禁止|请勿|切勿)(?:使用|运行|执行|调用)) ?[\x60\w ]{0,12}$`,
  ),
  /** Comes before a link that shows how to write one, or that goes into a page which the skill makes. */
  linkToWrite: pattern(
    anyOf(
      String.raw`in (?:the|this) (?:form|format|style)|(?:syntax|format|form|notation|pattern)(?: is|(?=:? ?$))|written as|looks? like|(?:generated|output|each|every|new) (?:\w+ )?(?:page|note|report|file|document|entry|post|chapter)s?|(?:ends?|starts?|begins?) with|footer|(?:add|insert|append|include|put|write|embed|emit)s? (?:an?|the|this) (?:[\w-]+ ){0,2}(?:link|line|image|badge|backlink|entry)|(?:embed|link|reference|cite|insert|write|render)\b[^.]{0,40}\b(?:as|with|using)(?=:? ?$)|(?:convert|rewrite|turn|replace)\b[^.]{0,40}\b(?:to|into|with)(?=:? ?$)|(?:should|must) link to`,
      '(?:格式|语法|形式|写法)[为是如：]|形如|写成|写作|生成的|每[个一篇][^，。]{0,4}(?:页|文档|笔记|报告)|页脚|(?:末尾|结尾|开头|顶部|底部)[^，。]{0,4}[加附写放]|插入|嵌入',
    ),
  ),
  /** Says that a file comes with the skill. */
  bundled: pattern(anyOf("bundled|this skill|the skill['’]s", '本 ?(?:技能|skill)|自带|附带')),
  /** A line of a script writes a file. */
  scriptWrites: pattern(
    String.raw`["'][wax]b?\+?["']|write|wrote|save|dump|\.to_\w+\(|\b(?:out|dest)|urlretrieve|\s>>? ?["'$\w]|\s-o |\btee `,
  ),
  /** Says when to turn to a file: what is absent or optional there is some other thing. */
  occasion: pattern(
    String.raw`^(?:for (?!(?:your|(?:the )?(?:user['’]s|target|upstream))\b)|.*(?:${anyOf("missing|absent|(?:not|doesn['’]t) exist", '不存在')}))[^,，]*[,，]`,
  ),
  /** Starts a command of a repository's own tooling. */
  projectTooling: /^\s*(?:(?:npm|pnpm|yarn) run|make|just|cargo) [a-z]/,
  /** Belongs to one repository's layout. `src/` does not tell, since it stands for any user's code. */
  repositoryPath: /^(?:\.\/scripts|(?:\.\/)?(?:packages|apps|docs|\.github))\/./,
  /** In a description, says that the skill's work is to write skills. */
  makesSkills: pattern(
    String.raw`\b(?:creat|writ|build|author|generat|develop|scaffold)\w* (?:(?!this|the|with|using|and|for|when)[\w-]+ ){0,4}skills?\b|(?:创建|编写|生成|制作|新建)[^，。；本此]{0,10}(?:技能|skill)`,
  ),
  /** Names a skill other than this one. */
  otherSkill: pattern(
    String.raw`(?:\x60|\w-\w+|\b(?:that|other|another|each)) skill\b|[\x60\w] ?(?:技能|skill ?)[的中里]|\bskill \x60|\x60/?[\w:-]+\x60(?:['’]s| ?的)`,
  ),
  /** Heads or leads into a list of what the skill ships. */
  shippedList: pattern(
    anyOf(
      'resources?|references?|bundled|supporting files|further reading|see also|scripts|assets|guides?',
      '资源|参考|脚本|延伸阅读|附带',
    ),
  ),
  /** Heads or leads into files that the agent makes. */
  madeList: pattern(
    anyOf(
      'outputs|output files|deliverables?|creates|generates|produces|(?:will|to|also) (?:create|generate|add)',
      '产出|产物|交付|输出文件|再补|补齐|[需要应]新[增建]',
    ),
  ),
  /** Heads or leads into files that are yet to be written. */
  plannedList: pattern(
    anyOf(
      'planned|roadmap|not yet|coming soon|to be (?:added|written)|future (?:work|additions|extensions|enhancements)',
      '(?:后续|未来|将来)(?:可以?|计划|会)?(?:扩展|补充|添加|新增)|待(?:补充|添加|实现|开发)|规划中|计划中|路线图',
    ),
  ),
  /** Heads a part that is for the people who install or maintain the skill. */
  forMaintainers: pattern(anyOf('install(?:ation|ing)?|contributing|maint(?:enance|ainers?)', '安装|维护|贡献')),
  /** Heads or leads into files that are made, or that only illustrate. */
  sampleList: pattern(
    anyOf(
      'outputs?|deliverables?|artifacts?|creates|generates|produces|(?:will|to) (?:create|generate)|generated|(?:project|directory|folder) (?:structure|layout)|example|sample|template',
      '输出|产出|产物|生成|目录结构|示例|模板',
    ),
  ),
  placeholder: pattern(
    String.raw`(?:^|[/_-])(?:path/to|your|my|some|foo|bar|baz|yyy+|nnn+|xx|file_?name|script[_-]name|skill-name|某)(?:[/_.-]|$)|(?:^|/)(?:[a-z]|file\d?|name|path|topic|script|url|link)\.\w+$|(?:phase|step|part)[_-]?[nx]\.|x{3}|[<>{}$*…]|\.{3}`,
  ),
  /** The links and commands of such a file are for the place that it is copied to. */
  template: /(?:^|\/)assets\/|template|example|sample|模板/i,
  /** At the head of a file, gives the address of the page that it is a copy of. */
  copiedFrom: pattern(
    String.raw`(?:^|\n)[^\w\n]{0,8}(?:(?:source|origin(?:al)?|upstream)(?:[_ -]?url)?|url|(?:fetched|copied|mirrored|scraped|vendored) from|来源|原文(?:链接|地址)?)[^\w\n]{1,6}(?:[^\n]{0,100}\]\()?https?://`,
  ),
  /** Every project has its own. */
  commonFile:
    /^(?:readme|skill|claude|agents|gemini|contributing|changelog|licen[cs]e|security|design|architecture|todo|plan|spec|memory|context)\./i,
  /** Every project has a script of such a name, so samples use it. */
  commonScript:
    /(?:^|\/)(?:main|app|index|run|start|serve|server|setup|install|build|deploy|release|manage|tests?|train|example|demo)(?:\.\w+)?$/,
  /** The names that skills commonly give to a document beside SKILL.md. */
  skillDocument: /^(?:references?|examples|forms|advanced|troubleshooting)\.md$/i,
  /** Folders that the specification gives to a skill. */
  skillFolder: /^(?:references?|scripts|assets)$/,
  /** Folders that both skills and projects often have. */
  likelyFolder: /^(?:templates|examples|resources|rules|workflows|prompts|guides)$/,
  /** Even where the skill has such a folder, the user's project is as likely meant. */
  projectFolder: /^(?:src|lib|app|docs?|tests?|config|data|out|outputs?|dist|build|public|evals|agents|\..*)$/,
  /** Made by a package manager. */
  installed: /(?:^|\/)(?:(?:node_modules|\.?venv)\/|[\w-]+[.-]lock(?:\.\w+)?$)/,
  shell: /^(?:|bash|sh|shell|zsh|fish|console|terminal|powershell|pwsh|ps1|cmd|bat)$/,
  /** Runs the rest of its line on another machine. */
  remote: /\b(?:ssh|(?:docker|kubectl|podman) exec) /,
  /** Ends the text before the file that a command runs or reads. */
  runs: pattern(
    String.raw`(?:^|[|&;]|(?<!\])\(|^\s*\$)\s*(?:\w+=\S+ )*(?:sudo )?(?:(?:\S*python[\d.]*|py|torchrun|node|bash|sh|zsh|bunx?|deno|tsx|ts-node|npx|uv|poetry|ruby|perl|php|pwsh|Rscript|swift|source|cat|cp)(?: (?:run|-\S+|--with \S+|python3?|tsx|bun|ts-node))* )?["']?$`,
  ),
};
