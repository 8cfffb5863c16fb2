name: fix-webhooks check
description: Finds admission webhooks that can deadlock a cluster, and other faults.

inputs:
  paths:
    description: Files and folders, one a line.
    default: "."
  exclude:
    description: Globs of files and folders to leave out, one a line.
    default: ""
  build:
    description: With true, builds each outermost kustomization and judges the results.
    default: "false"
  fail-on:
    description: The level from which the step fails, error or warning.
    default: error
  config:
    description: A config file, in place of .fix-webhooks.yaml.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install fix-webhooks
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/fix-webhooks"
        pip=("$RUNNER_TEMP/fix-webhooks/bin/pip" install --quiet)
        "${pip[@]}" --requirement "$GITHUB_ACTION_PATH/requirements.lock"
        "${pip[@]}" --no-deps "$GITHUB_ACTION_PATH"
    - name: Check
      shell: bash
      # Inputs go through the environment, so that none is ever read as shell code.
      env:
        PATHS: ${{ inputs.paths }}
        EXCLUDE: ${{ inputs.exclude }}
        BUILD: ${{ inputs.build }}
        FAIL_ON: ${{ inputs.fail-on }}
        CONFIG: ${{ inputs.config }}
      run: |
        words=(--format=github "--fail-on=$FAIL_ON")
        case "$BUILD" in
          true) words+=(--build) ;;
          false) ;;
          *) echo "::error::the input build must be true or false"; exit 2 ;;
        esac
        if [ -n "$CONFIG" ]; then words+=("--config=$CONFIG"); fi
        while read -r glob; do
          if [ -n "$glob" ]; then words+=("--exclude=$glob"); fi
        done <<< "$EXCLUDE"
        while read -r path; do
          if [ -n "$path" ]; then words+=("${path/#-/./-}"); fi
        done <<< "$PATHS"
        "$RUNNER_TEMP/fix-webhooks/bin/fix-webhooks" check "${words[@]}" < /dev/null
