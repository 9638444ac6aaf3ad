name: Skillgauge
description: Lint Agent Skills, and measure whether they help and whether a change broke one.
branding: { icon: activity, color: green }

inputs:
  paths:
    description: The skills or trees to lint, one a line.
    default: .
  hosts:
    description: The hosts to check for, with commas between them.
    default: ""
  fail-on:
    description: The lowest level of finding that fails the step. One of error, warning, info and never.
    default: error
  baseline:
    description: A file of accepted findings, in place of the one that skillgauge.json names. Only other findings are reported.
    default: ""
  changed:
    description: A git revision. Only the skills that differ from it are linted, so the checkout must have fetched it.
    default: ""
  evaluate:
    description: The skills or trees to evaluate with the runner in skillgauge.json, one a line. Naming one agrees to the cost of the runs.
    default: ""
  against:
    description: A git revision that the checkout has fetched, such as a pull request's base. Each skill that differs from it is set against its state there, and the others are not run.
    default: ""
  evaluate-changed:
    description: A git revision. Only the skills whose folders differ from it are evaluated.
    default: ""
  models:
    description: The models to evaluate on, one a line, in place of the one in skillgauge.json.
    default: ""
  max-cost:
    description: The most that all the runs together may cost, in US dollars.
    default: ""
  base-url:
    description: The runner's endpoint. A key is sent only to a host that is named here, so that a pull request cannot redirect it.
    default: ""
  judge-base-url:
    description: The judge's endpoint, where it is on another host.
    default: ""
  fail-on-verdict:
    description: The verdict that fails the step, with those below it. One of never, hurts, no-effect and inconclusive.
    default: hurts

runs:
  using: composite
  steps:
    - name: Build Skillgauge
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm run --silent build
    - name: Lint
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        HOSTS: ${{ inputs.hosts }}
        FAIL_ON: ${{ inputs.fail-on }}
        BASELINE: ${{ inputs.baseline }}
        CHANGED: ${{ inputs.changed }}
      run: |
        paths=()
        while read -r path; do [ -z "$path" ] || paths+=("$path"); done <<<"$PATHS"
        node "$GITHUB_ACTION_PATH/dist/cli.js" lint --format github --fail-on "$FAIL_ON" ${HOSTS:+"--host=$HOSTS"} \
          ${BASELINE:+"--baseline=$BASELINE"} ${CHANGED:+"--changed=$CHANGED"} -- "${paths[@]}"
    - name: Evaluate
      if: inputs.evaluate != ''
      shell: bash
      env:
        SKILLS: ${{ inputs.evaluate }}
        AGAINST: ${{ inputs.against }}
        CHANGED: ${{ inputs.evaluate-changed }}
        MODELS: ${{ inputs.models }}
        MAX_COST: ${{ inputs.max-cost }}
        BASE_URL: ${{ inputs.base-url }}
        JUDGE_BASE_URL: ${{ inputs.judge-base-url }}
        FAIL_ON: ${{ inputs.fail-on-verdict }}
      run: |
        args=()
        while read -r model; do [ -z "$model" ] || args+=("--model=$model"); done <<<"$MODELS"
        args+=(--)
        while read -r path; do [ -z "$path" ] || args+=("$path"); done <<<"$SKILLS"
        node "$GITHUB_ACTION_PATH/dist/cli.js" eval --yes --format markdown --fail-on "$FAIL_ON" \
          ${AGAINST:+"--against=$AGAINST"} ${CHANGED:+"--changed=$CHANGED"} ${MAX_COST:+"--max-cost=$MAX_COST"} \
          ${BASE_URL:+"--base-url=$BASE_URL"} ${JUDGE_BASE_URL:+"--judge-base-url=$JUDGE_BASE_URL"} "${args[@]}" >>"$GITHUB_STEP_SUMMARY"
