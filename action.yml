name: Central Brain check
description: Run a project's checks on a pull request, and fail it if a test was weakened.

inputs:
  contract:
    description: A contract's file. Without one, the checks in .brain.toml run.
  strict:
    description: Whether weak evidence fails the job.
    default: "false"
  label:
    description: The label by which a reviewer accepts changes to tests.
    default: accept-test-changes
  allow-author:
    description: Whether the label counts when the pull request's author adds it.
    default: "false"
  base:
    description: The commit to compare with. Needed only where the job runs for no pull request.
  working-directory:
    description: The project's checkout.
    default: .

runs:
  using: composite
  # A value reaches a script only through `env`, so the shell never reads it as code.
  steps:
    - name: Install Central Brain
      shell: bash
      run: |
        # It gets an environment of its own, off the PATH. These would send it to the project's.
        unset PIP_USER PIP_TARGET PIP_PREFIX PIP_ROOT PIP_PYTHON PIP_CONSTRAINT PIP_REQUIRE_HASHES PIP_NO_DEPS
        venv="$RUNNER_TEMP/central-brain"
        for python in python3 python3.{14,13,12,11} "${RUNNER_TOOL_CACHE:-}"/Python/3.*/*/bin/python3; do
          if "$python" -I -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -I -m venv --clear "$venv"
            cd "$GITHUB_ACTION_PATH"
            exec "$venv/bin/python" -I -m pip install --quiet --disable-pip-version-check -c constraints.txt .
          fi
        done
        echo "::error::Central Brain needs Python 3.11 or newer, with venv. Install one earlier in the job."
        exit 1

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_CONTRACT: ${{ inputs.contract }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_LABEL: ${{ inputs.label }}
        INPUT_ALLOW_AUTHOR: ${{ inputs.allow-author }}
        INPUT_BASE: ${{ inputs.base }}
      run: |
        options=(--ci github --label="$INPUT_LABEL" --base="$INPUT_BASE")
        for switch in "strict=$INPUT_STRICT" "allow-author=$INPUT_ALLOW_AUTHOR"; do
          case "${switch#*=}" in
            true) options+=("--${switch%%=*}") ;;
            false) ;;
            *) echo "::error::The input ${switch%%=*} must be true or false." && exit 2 ;;
          esac
        done
        annotations=$(mktemp "$RUNNER_TEMP/annotations.XXXXXX")
        # The result quotes tests and their output, so the runner obeys nothing until it is printed.
        token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
        status=0
        echo "::stop-commands::$token"
        "$RUNNER_TEMP/central-brain/bin/python" -I -m central_brain check "${options[@]}" --format text \
          --receipt "$GITHUB_STEP_SUMMARY" --annotations "$annotations" -- ${INPUT_CONTRACT:+"$INPUT_CONTRACT"} 2>&1 ||
          status=$?
        echo "::$token::"
        cat "$annotations"
        exit "$status"
