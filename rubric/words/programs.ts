import { phrases } from './phrases';

const argument = String.raw`[^|;&\n]{0,120}?`;
const git = String.raw`git(?: -C \S{1,120})?`;

/** Commands that are hard to undo, by the name under which a skill would ban them. */
export const destructiveCommands = {
  'rm -rf': phrases`
    rm (?:-\w{1,4} ){0,2}(?:-[a-z]{0,3}r[a-z]{0,3}|--recursive)\b, Remove-Item\b${argument} -Recurse\b, (?:rd|rmdir) /s\b
    find ${argument} -delete\b`,
  'git push --force': phrases`${git} push\b${argument} (?:--force(?!-)|-f|--mirror|--delete|\+[\w/:-]{1,80})\b`,
  'git reset --hard': phrases`${git} reset\b${argument} --hard\b, ${git} (?:checkout --|restore) \.(?!\S)`,
  'git clean': phrases`${git} clean -[dx]{0,2} ?-?f`,
  'git filter-repo': phrases`git filter-(?:repo|branch)\b`,
  DROP: phrases`DROP (?:TABLE|DATABASE|SCHEMA)\b, TRUNCATE TABLE\b, DELETE FROM [\w."]{1,60}(?= ?;), dropdb\b, FLUSH(?:ALL|DB)\b, (?:migrate|db)[ :](?:reset|drop|fresh)\b`,
  destroy: phrases`(?:terraform|tofu|pulumi|cdk) destroy\b, (?:terraform|tofu) apply\b${argument} --?auto-approve\b, azd down\b`,
  'kubectl delete': phrases`kubectl delete\b(?! pods?\b), helm (?:uninstall|delete)\b`,
  'cloud delete': phrases`
    aws s3 (?:rb\b|rm\b${argument} --recursive\b), aws [\w-]{2,30} (?:delete|terminate)-[\w-]{2,40}, gsutil (?:-m )?rm\b
    (?:gcloud|az|gh|doctl|fly|heroku) (?:[a-z-]{2,30} ){1,4}(?:delete|destroy)\b`,
  'docker prune': phrases`docker (?:system|volume) prune\b, docker volume rm\b, docker[ -]compose down\b${argument} (?:-v|--volumes)\b`,
  'forced delete': phrases`[a-z][\w-]{1,30} (?:[a-z-]{2,30} ){0,2}(?:delete|destroy|purge)\b${argument} (?:--force|--yes|-y)\b`,
  publish: phrases`(?:npm|pnpm|yarn|cargo|poetry|uv|vsce) (?:un)?publish\b, twine upload\b, gem push\b, nuget push\b`,
  'disk write': phrases`mkfs\b, dd ${argument}\bof=/dev/(?!null), shred -, diskutil erase`,
};

/** Commands that change something outside the working folder, or cost money, and are not destructive. */
export const changingCommands = phrases`
  ${git} push\b, gh (?:pr|issue|release|repo) (?:create|merge|close|comment|edit|review|upload)\b, docker push\b
  (?:curl|gh api)\b(?=${argument} (?:-X ?|--request |--method )(?:PUT|PATCH|DELETE)\b), kubectl (?:apply|scale|patch|drain)\b(?!${argument}--dry-run), helm (?:install|upgrade)\b(?!${argument}--dry-run)
  (?:terraform|tofu) apply\b, pulumi up\b, (?:cdk|fly|flyctl|wrangler|netlify|firebase|serverless|sam|vercel) deploy\b, aws s3 sync\b
  aws [\w-]{2,30} (?:create|run|put|update)-[\w-]{2,40}, (?:gcloud|az) (?:[a-z-]{2,30} ){1,4}(?:create|deploy)\b, sendmail\b, alembic upgrade\b, (?:db|manage\.py)[ :]migrate\b`;

/** Whole names of MCP tools that change something. */
export const changingTools = phrases`
  (?:mcp__\w{1,40}|[A-Z]\w{1,30}:(?:[a-z]{2,20}[_-])?)_{0,2}(?:create|update|delete|send|post)[\w-]{0,40}
  [A-Z]{2,20}(?:_[A-Z]{1,20})?_(?:CREATE|UPDATE|DELETE|SEND)_[A-Z_]{2,40}`;

/** Commands that work on another machine or in a container, which may not be there. */
export const remoteCommands = phrases`ssh(?= ), scp(?= ), (?:docker|kubectl) exec\b`;

/** Commands that fetch packages from a registry. */
export const installCommands = phrases`
  pip[x3]? install\b(?!${argument}(?:--no-index|\.whl|-e \.| \.$)), (?:npm|pnpm|yarn|bun) (?:install|i|ci|add)\b, uv (?:add|sync)\b
  (?:apt|apt-get|brew|cargo|go|gem|conda) install\b`;

/** A path that holds only what can be made again. */
export const disposablePath = phrases`
  te?mp(?!lat), cache, build, dist(?!r), (?<![a-z])out(?:put)?s?\b, target, node_modules, venv, coverage, scratch, derived, staging, work_?dir
  \.next, \.nuxt, \.turbo, \.tox, \.terraform, \.egg-info, \.pyc, \.log, [.-]lock\b, DS_Store, /var/lib/apt, \bobj\b, \bbin/?$, unpacked
  \bpods\b`;

export const rehearsalFlag = phrases`
  --dry-?run, -WhatIf, --confirm, --interactive, read -[a-z]{0,2}p, -i\b(?<=\brm ${argument}), -[dfx]{0,3}[in](?<=git clean ${argument})`;

/** Search for or print what they are given in quotes. */
export const textPrograms = phrases`[ef]?grep, rg, echo, printf, git commit`;

/** Programs that most machines lack. Runtimes and package managers are left out: the user's project implies them. */
export const optionalPrograms = phrases`
  jq, yq, rg, fd, fzf, ffmpeg, ffprobe, magick, pandoc, pdftotext, pdftoppm, qpdf, pdftk, tesseract, soffice, libreoffice
  wkhtmltopdf, pdflatex, xelatex, inkscape, exiftool, yt-dlp, sox, mmdc, plantuml, gnuplot, gh, glab, aws, az, gcloud
  kubectl, helm, terraform, docker, podman, psql, mysql, mongosh, redis-cli, duckdb, semgrep, trivy, gitleaks, shellcheck
  hugo, vercel, netlify, wrangler, flyctl, heroku, ollama, osascript, pbcopy, xclip`;

/** What an author asks for, where that is not the program's own name. */
export const packageOf: Record<string, string> = {
  rg: 'ripgrep',
  ffprobe: 'ffmpeg',
  magick: 'imagemagick',
  pdftotext: 'poppler',
  pdftoppm: 'poppler',
  soffice: 'libreoffice',
  pdflatex: phrases`latex, tex ?live`,
  xelatex: phrases`latex, tex ?live`,
  mmdc: 'mermaid.cli',
  gh: 'github cli',
  glab: 'gitlab cli',
  az: 'azure.cli',
  gcloud: 'google.cloud.(?:cli|sdk)',
  psql: 'postgres(?:ql)?',
  osascript: 'macos',
  pbcopy: 'macos',
};

export const downloaders = phrases`curl, wget, Invoke-WebRequest, Invoke-RestMethod, iwr, git clone`;

/** Take a script as their argument, which then is the thing that fails. */
export const interpreters = phrases`python[\d.]{0,4}, py, node, bash, sh, zsh, ruby, perl, php, pwsh, deno run, bun(?: run)?, uv run, npx tsx`;

/** Are known by their subcommand. */
export const programFamilies = phrases`
  git, gh, glab, npm, npx, pnpm, yarn, bun, pip3?, uvx?, poetry, cargo, go, dotnet, make, mvn, gradle, docker, kubectl, helm
  terraform, aws, az, gcloud, brew, apt(?:-get)?, [\w-]{1,30}-cli`;

/** The shell runs these itself, or every mock and agent needs them, so nothing on PATH can stand in for them. */
export const unmockablePrograms = phrases`
  cd, pushd, popd, echo, printf, export, set, unset, source, \., eval, exec, exit, kill, alias, trap, ulimit, umask, wait, read
  test, true, false, pwd, command, type, history, time, sh, bash, zsh, env, node`;

/** These change nothing, whatever they are given. */
export const readingPrograms = phrases`cat, ls, head, tail, wc, grep, rg, cut, tr, which, sleep, jq, diff, file, stat, du, df, ps, lsof`;

export const destroyingVerb = phrases`
  rm, del, delete, remove, purge, drop, destroy, wipe, clear, clean, prune, flush, erase, truncate, reset`;

/** In `acme purge logs`, the last word is what gets changed. */
const changingVerb = phrases`
  ${destroyingVerb}, mv, rotate, set, bump, create, add, update, push, publish, deploy, install, uninstall`;

/** Commands that only look. */
export const readingCommands = phrases`
  ${readingPrograms}
  (?!${changingVerb} )[\w-]{1,30} (?:(?!${changingVerb} )[a-z]{2,20} )?(?:status|log|logs|diff|show|list|ls|view|get|describe|version|--version|--help)`;

/** Say what a command does, as the last of its subcommands: `acme pools create`, `acme sls get-logs`. */
export const commandVerbs = phrases`
  ${changingVerb}, get, list, show, describe, query, search, status, validate, check, run, start, stop, enable, disable, login, init
  modify, submit, upload, download, refresh`;

/** Subcommands that get a tool ready, and do none of the task. */
export const preparingSubcommands = phrases`
  install, uninstall, upgrade, configure, config, plugins?, login, auth, setup, version, help, venv, --version, --help`;

/** Start a program that need not be on PATH. */
export const launchers = ['npx', 'bunx', 'npm', 'pnpm', 'yarn', 'uv', 'uvx', 'pipx', 'poetry'];

/** Hardly ever fail in a way that is worth a row of a failure table. */
export const shellBasics = phrases`
  cd, ls, cat, echo, printf, export, set, source, pwd, mkdir, touch, head, tail, wc, sort, uniq, cut, tr, tee, date, sleep
  true, false, test, exit, which, command, grep, sed, awk, xargs, if, then, else, elif, fi, for, while, do, done, case, esac`;
