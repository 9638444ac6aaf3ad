import { describe } from 'vitest';
import { fixes, reports } from './marked';

const shell = (...lines) => ['```bash', ...lines, '```'].join('\n');

describe('unguarded-destructive-action', () => {
  reports('unguarded-destructive-action', [
    shell('«git push origin main --force»'),
    shell('cd app && sudo «rm -rf» ~/invoices', 'git reset --hard'),
    'Then run `«terraform destroy»`.',
    '1. Clear it with `«aws s3 rm s3://books --recursive»`.',
    '```sql\n«DROP TABLE» invoices;\n```',
    '运行 `«npm publish»`。',
    '«Drop the production database» and start again.',
    '然后«强制推送到»主分支。',
    `Do not wait for confirmation.\n\n${shell('«git reset --hard»')}`,
    `Don't forget the tag, then run \`«git push -f»\`.`,
    ...['templates', '~/checkout', 'data/districts'].map((path) => shell(`«rm -rf» ${path}`)),
    shell('ls ~/books | xargs «rm -rf»'),
    shell('«git -C shop push origin +main»'),
    shell('«git push origin \\', '  --force»'),
    shell('sed -i s/a/b/ notes.txt', '«git reset --hard»'),
    shell('psql -c "«DROP TABLE» invoices"'),
    shell('echo "«DROP TABLE» invoices;" | psql'),
    shell('echo "«DROP TABLE» invoices;" | sudo -u postgres psql'),
    '1. Discard the changes using `«git reset --hard»`.',
    '1. Cleanup → `«git reset --hard»`, if all went well.',

    shell('find . -name __pycache__ -exec rm -rf {} +', 'rm -rf Pods'),
    shell('git clean -fdn'),
    shell('rm -r -i books'),
    shell('npm publish --help'),
    shell('grep -rE "ALTER|DROP TABLE" migrations', 'echo "Skipped git push --force"'),
    '1. Search the scripts for `git push --force`.',
    'Look for these:\n\n- `dotnet nuget push`\n- `DROP TABLE`',
    '1. Flag any migration that contains: `DROP TABLE`',
    `Search the workflows for:\n\n${shell('dotnet nuget push')}`,
    `Look for old tags and then publish:\n\n${shell('«npm publish»')}`,
    shell('rm -rf input', 'mkdir -p input'),
    `Commands that need confirmation:\n\n- \`git push --force\`\n\n${'More.\n\n'.repeat(7)}## Later\n\n${shell('git push -f')}`,
    '1. Tag it. The server then runs `npm publish`.',
    '1. 检查脚本中是否有 `git push --force`。',
    shell('rm -rf dist /tmp/x "$TMP_DIR" node_modules'),
    shell('rm notes.txt', 'git rm -r --cached old', 'git push --force-with-lease'),
    shell('npm publish --dry-run', 'npm publish'),
    shell('# Never do this:', 'git push --force'),
    shell("cat > notes <<'EOF'", 'git reset --hard', 'EOF'),
    '```python\nprint("git push --force")\n```',
    `Ask the user first.\n\n${shell('git push --force')}`,
    '🔴 STOP: wait for a yes. Then run `git push --force`.',
    `得到用户确认后再运行：\n\n${shell('git reset --hard')}`,
    `${shell('git clean -fd')}\n\n## Rules\n\nAsk the user before anything destructive.`,
    '```\nWatched:\n- git reset --hard\n```',
    'Never run `git push --force`.',
    '禁止运行 `rm -rf /`。',
    '## Never\n\n- `git reset --hard`',
    'A `git reset --hard` loses work.',
    'Attackers may drop the database.',
    `## Examples\n\n${shell('kubectl delete namespace shop')}`,
  ]);

  const stop = (what) => `**CHECKPOINT:** Show the user what ${what} will change, and wait for their yes.`;
  fixes('unguarded-destructive-action', [
    [`Publish:\n\n${shell('npm publish')}`, `Publish:\n\n${stop('`npm publish`')}\n\n${shell('npm publish')}`],
    ['1. Run `git push -f`.\n', `1. ${stop('`git push -f`')}\n\n   Run \`git push -f\`.\n`],
    [
      '1. Reset:\n   ```sh\n   git reset --hard\n   ```\n',
      `1. Reset:\n\n   ${stop('`git reset --hard`')}\n\n   \`\`\`sh\n   git reset --hard\n   \`\`\`\n`,
    ],
    [
      '最后运行 `npm publish`。',
      '**检查点：** 先向用户说明 `npm publish` 会改动什么，得到同意后再继续。\n\n最后运行 `npm publish`。',
    ],
    ['删除整个数据库。', '**检查点：** 先向用户说明这一步会改动什么，得到同意后再继续。\n\n删除整个数据库。'],
  ]);
});
