import { describe, expect, test } from 'vitest';
import { lint } from '../../../rubric/lint';
import { applyEdits } from '../../../rubric/text-edits';
import { HEADER } from '../instructions/marked';
import { afterFix, bodyFindings, marked, skillWith } from '../structure/skill';

const sh = (line) => `\`\`\`sh\n${line}\n\`\`\``;
const argparse = (...lines) => ['import argparse', 'parser = argparse.ArgumentParser()', ...lines, ''].join('\n');
const files = {
  'scripts/total.py': argparse(
    'parser.add_argument("-c", "--currency")',
    'parser.add_argument("--round", action=argparse.BooleanOptionalAction)',
  ),
  'scripts/tool.py': argparse(
    'sub = parser.add_subparsers()',
    'p = sub.add_parser("list", aliases=["ls"])',
    'p.add_argument("--all")',
    'p = sub.add_parser("add")',
    'p.add_argument("--title")',
  ),
  'scripts/thin.py': 'from total import parser\nparser.parse_args()\n',
  'scripts/open.py': argparse('parser.parse_known_args()'),
  'scripts/lent.py': `import launcher\n${argparse('launcher.add_flags(parser)')}`,
  'scripts/click_tool.py': 'import click\n@click.command()\n@click.option("--loud/--quiet")\ndef main(loud): pass\n',
  'scripts/typed.py': 'import typer\ndef main(dry_run: bool = False): pass\ntyper.run(main)\n',
  'scripts/env.py': 'import os\nprint(os.environ.get("RATES_URL"))\n',
  'scripts/pack.sh': 'log() { logger "$@"; }\nfor a in "$@"; do case "$a" in --zip) ;; --out=*) ;; esac; done\n',
  'scripts/task.sh': 'case "$1" in\n  start) ;;\n  stop) ;;\n  *) exit 2 ;;\nesac\n',
  'scripts/wrap.sh': 'main() { exec pandoc "$@"; }\nmain "$@"\n',
  'scripts/draw.mjs':
    "import { parseArgs } from 'node:util';\nparseArgs({ options: { width: { type: 'string' } } });\n",
  'scripts/empty.py': '',
  'scripts/group.py':
    'import click\n@click.group()\ndef cli(): pass\n@cli.command()\n@click.option("--year")\ndef sum_up(year): pass\n@cli.command("list")\ndef ls(): pass\n',
  'scripts/app.py':
    'import typer\napp = typer.Typer()\n@app.command()\ndef add(year: int = 1):\n  """Writes the output."""\n@app.command()\ndef drop(): pass\n',
  'scripts/parts.py': argparse('for kind in kinds:', '  parser.add_argument(f"--{kind}-file")'),
  'scripts/alias.py': argparse('add = parser.add_argument', 'add("--year")'),
  'scripts/hand.py': 'import sys\ncommand = sys.argv[1]\nif command == "add": pass\nelif command == "drop": pass\n',
  'scripts/cli.mjs':
    "import { program } from 'commander';\nprogram.version('1');\nprogram.command('add <file>').alias('new').option('--year <n>');\n",
  'scripts/hand.js':
    "const [command] = process.argv.slice(2);\nswitch (command) {\n  case 'add': break;\n  case 'drop': break;\n}\n",
  'scripts/relay.js':
    "const extra = process.argv.slice(2);\nrequire('child_process').spawnSync('git', ['log', ...extra]);\n",
  'scripts/letters.sh': '# Usage: letters.sh [--old]\nwhile getopts "o:v" opt; do :; done\n',
  'scripts/front.sh': 'exec python3 "$(dirname "$0")/total.py" "$@"\n',
  'scripts/strict.sh':
    '. ../../other/lib.sh\nwhile [ $# -gt 0 ]; do case "$1" in --plan) need "$@"; shift ;; *) exit 2 ;; esac; shift; done\n',
  'scripts/hub.py':
    'import importlib, sys\nif "--debug" in sys.argv: pass\nimportlib.import_module(sys.argv[1]).run()\n',
  'scripts/crop.py': 'def run(page_size): pass\n',
  'scripts/serve.py': argparse(
    'parser.add_argument("--port")',
    'parser.add_argument("rest", nargs=argparse.REMAINDER)',
  ),
  'scripts/library.py': 'def total(path): pass\n',
};

describe('script-mismatch', () => {
  marked(
    'script-mismatch',
    [
      sh('export «FEES_FILE»=a.csv RATES_URL=b\npython scripts/env.py'),
      `${sh('export FEES_FILE=a.csv\npython scripts/env.py')}\n\n${sh('ledger sync')}`,
      sh('export FEES_FILE=a.csv\npython scripts/env.py "$FEES_FILE"'),
      `${sh('python scripts/total.py')}\n\n- \`--currency\`: the unit\n- \`«--period»\`: the month`,
      `${sh('python scripts/total.py\nledger sync')}\n\n- \`--currency\`: the unit\n- \`--period\`: the month`,
    ],
    { files },
  );

  marked(
    'script-mismatch',
    [
      'python scripts/total.py --currency=EUR -cEUR --cur EUR --no-round --help -- --other',
      'python scripts/total.py [«--locale» de] [options] <file>',
      'python -m scripts.total \\\n  «--curency»=EUR',
      'python scripts/thin.py --currency EUR «--fast»',
      'python scripts/tool.py ls --all «--title» x',
      'python scripts/tool.py «remove» --force',
      'python scripts/tool.py <command> --title x',
      'python scripts/click_tool.py --quiet «--qui»',
      'python scripts/typed.py --dry-run «--force»',
      '«RATE_URL»=x PYTHONPATH=. python scripts/env.py',
      'bash scripts/pack.sh --zip --out=a «--tar»',
      'bash scripts/task.sh start && bash scripts/task.sh «restart»',
      'node scripts/draw.mjs --width 3 «--height» 4 | jq --raw-output .',
      ...['open.py', 'lent.py', 'empty.py'].map((name) => `python scripts/${name} --anything`),
      'bash scripts/wrap.sh --anything',
      'node scripts/relay.js --anything',
      'python scripts/group.py sum-up --year 1; python scripts/group.py list «--year» 1; python scripts/group.py «total»',
      'python scripts/app.py add --year 1 --show-completion «--output» a; python scripts/app.py «total»',
      'python scripts/parts.py --input-file a «--input-dir» b',
      'python scripts/alias.py --year 1',
      'python scripts/hand.py add; python scripts/hand.py «total»',
      'node scripts/cli.mjs new a --year 1 --version; node scripts/cli.mjs «total»',
      'node scripts/hand.js drop; node scripts/hand.js «total»',
      'bash scripts/letters.sh -vo a -v «-x» «--old»',
      'bash scripts/front.sh --currency EUR «--locale» de',
      'bash scripts/strict.sh --plan a «--force»',
      'python scripts/hub.py crop --page-size 1 «--margin» 2',
      '"{python_path}" scripts/total.py «--fast»',
      'python scripts/serve.py --port 1 «--host» a npm test --watch',
      '# Preview without writing\npython scripts/total.py «--dry-run»',
      '# Never do this\npython scripts/total.py --fast',
      'python scripts/library.py «--path» a --fast',
      'export «RATE_URL»=x\npython scripts/env.py',
    ].map(sh),
    { files },
  );
  marked(
    'script-mismatch',
    [
      'Never run `python scripts/total.py --fast`.',
      'The old `scripts/total.py --fast` was removed.',
      '| Right | ❌ |\n|---|---|\n| `tool.py list` | `tool.py remove` |',
      '```text\npython scripts/total.py «--fast»   (not --slow)\nscripts/total.py --  the script\n```',
      '```yaml\nsteps:\n  - run: python scripts/total.py «--fast»\n```',
      '```powershell\npython scripts\\total.py `\n  «--fast»\n```',
      'Run `python scripts/total.py`. Add `«--dry-run»` to preview.',
      `${sh('python scripts/total.py')}\n\nPass \`«--dry-run»\` to preview.`,
      '运行 `python scripts/total.py`，加上 `«--dry-run»` 可预览。',
      'Run `python scripts/total.py`, then `git commit`. Add `--amend` to fold it in.',
      'Set `«RATE_URL»`, then run `python scripts/env.py`.',
      '## Inputs\n\n- `--currency`\n- `--round`\n- `--mood`\n\n## Steps\n\nRun `python scripts/total.py`.',
      'Run `python scripts/total.py`.\n\n- `--currency`: a code\n- `--round`: whole units\n- `«--locale»`: a language',
      'Run `python scripts/total.py`, then git with:\n\n- `--amend`\n- `--no-edit`',
    ],
    { files },
  );

  test('one renamed flag is one error, whose fix changes every place', () => {
    const body = sh('python scripts/total.py --curency A\npython scripts/total.py --curency B');
    const [finding, ...others] = bodyFindings('script-mismatch', body, { files });
    expect([finding.severity, others]).toEqual(['error', []]);
    expect(afterFix(body, finding)).toBe(body.replaceAll('curency', 'currency'));
  });

  test('a fault in a reference file stands where SKILL.md names it, and is fixed there', () => {
    const page = sh('python ../scripts/total.py --curency A');
    const [finding] = bodyFindings('script-mismatch', 'Read docs/a.md.', { files: { ...files, 'docs/a.md': page } });
    expect(finding.start).toBe(HEADER.length + 5);
    expect(finding.related).toMatchObject([{ path: 'docs/a.md', isFault: true }, { path: 'scripts/total.py' }]);
    const [{ path, edits }] = finding.fixes();
    expect([path, applyEdits(page, edits)]).toEqual(['docs/a.md', page.replace('curency', 'currency')]);
  });
});

describe('script-cannot-run', () => {
  function found(body, path, text, disk = {}) {
    const skill = skillWith(HEADER + body, { files: { [path]: text } });
    return lint({ ...skill, files: { ...skill.files, ...disk } }).findings.filter(
      ({ rule }) => rule === 'script-cannot-run',
    );
  }
  const plain = { isExecutable: () => false };

  test.each([
    ['python a.py', 'def f()\n  pass\n', /syntax error at or before line 1/],
    ['python a.py', 'x = f(1,\ny = 2\n', /syntax error/],
    ['python a.py', 'print "total"\n', /syntax error/],
    ['python a.py', '<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> b\n', /syntax error/],
    ['python a.py', 'x = 1\ny = "open\n', /syntax error at or before line 2/],
    ['python a.py', 'print(“total”)\n', /syntax error/],
    ['python a.py', 'def f():\nreturn 1\n', /syntax error/],
    ['python a.py', 'x = 1\n  y = 2\n', /syntax error/],
    ['python a.py', 'x = ("“a”", """\n  \\""""\n  ) + \\\n    b  # it\'s\n', undefined],
    ['node a.js', 'f(1;\ng();\n', /syntax error/],
    ['sh a.sh', 'names=(a b)\n', /only bash/],
    ['node a.js', 'function f() {\n  g();\n', /syntax error/],
    ['bash a.sh', 'if true; then\n  ls\n', /syntax error/],
    ['bash a.sh', 'if true; then\r\n  ls\r\nfi\r\n', /CRLF/],
    ['./a.py', '#!/usr/bin/env python3\r\nx = 1\r\n', /CRLF/],
    ['./a.py', '\uFEFF#!/usr/bin/env python3\nx = 1\n', /does not start with/],
    ['./a.sh', '#!/bin/sh\nls\n', /not executable/],
    ['python a.py', '\uFEFFimport sys\r\nif sys.argv:\r\n  x = 1\r\n', undefined],
    ['python a.py', 'type Pair[T] = tuple[T, T]\nwith (a as b, c as d):\n  print(f"{x["("]}")\n', undefined],
    ['chmod +x a.sh && ./a.sh', '#!/bin/sh\nls\n', undefined],
    ['./a.sh', '', undefined],
  ])('%j on %j', (line, text, message) => {
    const messages = found(sh(line), /a\.\w+/.exec(line)[0], text, plain).map((finding) => finding.message);
    expect(messages).toEqual(message ? [expect.stringMatching(message)] : []);
  });

  test('a name in prose is no call, and line ends that git added are no fault', () => {
    expect(found('1. Use `scripts/a.sh` to pack.', 'scripts/a.sh', 'ls\n', plain)).toEqual([]);
    expect(found(sh('bash a.sh'), 'a.sh', 'ls\r\n', { gainedCrlf: () => true })).toEqual([]);
  });

  test('scripts that all lost their mode are one finding', () => {
    const skill = skillWith(HEADER + sh('./a.sh\n./b.sh'), { files: { 'a.sh': 'ls\n', 'b.sh': 'ls\n' } });
    const { findings } = lint({ ...skill, files: { ...skill.files, ...plain } });
    expect(findings.filter(({ rule }) => rule === 'script-cannot-run')).toMatchObject([
      { message: expect.stringContaining('The same holds for `b.sh`'), related: [{ start: HEADER.length + 13 }] },
    ]);
  });

  test('the fix names the interpreter', () => {
    const body = 'Run `scripts/a.sh`.';
    expect(afterFix(body, found(body, 'scripts/a.sh', 'ls\n', plain)[0])).toBe('Run `bash scripts/a.sh`.');
  });
});

describe('undeclared-dependency', () => {
  test.each([
    [{ 'a.py': 'import yaml, os\nos.environ["API_KEY"]' }, '`PyYAML`, `API_KEY`'],
    [{ 'a.py': 'import b', 'b.py': 'from docx import Document' }, '`python-docx`'],
    [{ 'a.py': 'import os, sys\nif not os.getenv("API_KEY"):\n  sys.exit("Set API_KEY first")' }, '`API_KEY`'],
    [{ 'a.mjs': "import fs from 'node:fs';\nimport x from '@scope/kit/sub';" }, '`@scope/kit`'],
    [{ 'a.sh': 'cat a | jq .' }, '`jq`'],
    [{ 'a.sh': 'command -v jq || exit 1\njq .' }],
    [{ 'a.py': 'import subprocess\ncmd = ["pandoc", "a"]\nsubprocess.run(cmd)' }, '`pandoc`'],
    [{ 'a.py': 'def main():\n  import openpyxl' }, '`openpyxl`'],
    [{ 'a.py': 'import openpyxl, pandas', 'README.md': 'pip install openpyxl' }, '`pandas`'],
    [{ 'a.py': 'import lxml', 'README.md': 'pip install python-pptx' }],
    [{ 'a.py': 'import acme_core, acme_util', 'README.md': 'pip install acme-core' }],
    [{ 'a.py': 'import bs4', 'README.md': 'Needs BeautifulSoup.' }],
    [{ 'a.py': 'import typer', 'skill_manifest.yaml': 'packages: [typer]' }],
    [{ 'a.py': 'import os\nenv["JOB_ID"] = "1"\nos.environ["JOB_ID"]' }],
    [{ 'a.py': 'import yaml', 'requirements.txt': 'pyyaml>=6' }],
    [{ 'a.py': 'import yaml', '../../pyproject.toml': 'dependencies = ["PyYAML"]' }],
    [{ 'a.py': '# /// script\n# dependencies = [\n#   "rich",\n# ]\n# ///\nimport rich' }],
    [{ 'a.py': 'try:\n  import rich\nexcept ImportError:\n  rich = None' }],
    [{ 'a.py': 'import requests', 'README.md': 'Handle all user requests in order.' }, '`requests`'],
    ...['Uses the requests library.', 'Uses `requests`.', '- requests>=2', '需要 requests。'].map((text) => [
      { 'a.py': 'import requests', 'README.md': text },
    ]),
    [{ 'a.py': 'import b', 'b.py': '' }],
    [{ 'a.py': 'import os, sys\nif os.getenv("STRICT"):\n  sys.exit("STRICT is set, so a warning fails")' }],
    [{ 'a.py': 'import sys\nsys.path.append("../other/scripts")\nimport neighbour' }],
  ])('%j', (scripts, names) => {
    const found = bodyFindings('undeclared-dependency', sh(`./${Object.keys(scripts)[0]}`), { files: scripts });
    expect(found.map(({ message }) => /needs (.*), which/.exec(message)[1])).toEqual(names ? [names] : []);
  });

  test('its fix settles it', () => {
    const setting = { files: { 'a.py': 'import yaml' } };
    const body = sh('python a.py');
    const fixed = applyEdits(HEADER + body, bodyFindings('undeclared-dependency', body, setting)[0].fixes()[0].edits);
    expect(fixed).toContain('compatibility: Needs PyYAML.');
    expect(lint(skillWith(fixed, setting)).findings.map(({ rule }) => rule)).not.toContain('undeclared-dependency');
  });
});
