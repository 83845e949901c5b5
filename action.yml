name: lifegif
description: Test a Game of Life program, golden pictures or the assets of a lifegif.toml
branding:
  icon: grid
  color: green

inputs:
  command:
    description: What to run, which is verify, check or build. Here build means build --check. With `run` it may be left out
  run:
    description: The command of a Life program for verify to run, such as python3 life.py
  files:
    description: Files, folders or globs, one on each line. For build, the default is lifegif.toml
  options:
    description: Flags for the command, such as --edges wrap --seed 1

# The logic is in action/. Inputs reach it in the environment, so that no shell ever reads them.
runs:
  using: composite
  steps:
    - name: Install a release
      id: install
      shell: bash
      run: python3 -E -B "$GITHUB_ACTION_PATH/action/main.py" install
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_RUN: ${{ inputs.run }}
        INPUT_FILES: ${{ inputs.files }}
        INPUT_OPTIONS: ${{ inputs.options }}
        ACTION_REPOSITORY: ${{ github.action_repository }}

    - name: Look for a cached build
      id: cache
      if: steps.install.outputs.cache-key != ''
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.install.outputs.cache-key }}
        path: ${{ steps.install.outputs.folder }}

    - name: Compile lifegif
      if: steps.install.outputs.cache-key != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: python3 -E -B "$GITHUB_ACTION_PATH/action/main.py" compile

    # Saved now, since a cache that waits for the end of the job is lost when the test fails.
    - name: Cache the build
      if: steps.install.outputs.cache-key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.install.outputs.cache-key }}
        path: ${{ steps.install.outputs.folder }}

    - name: Run lifegif
      id: test
      shell: bash
      run: python3 -E -B "$GITHUB_ACTION_PATH/action/main.py" test
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_RUN: ${{ inputs.run }}
        INPUT_FILES: ${{ inputs.files }}
        INPUT_OPTIONS: ${{ inputs.options }}

    - name: Keep the difference pictures
      if: failure() && steps.test.outputs.artifact != ''
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.test.outputs.artifact }}
        path: ${{ steps.test.outputs.pictures }}
