# Checks the game's timing on every push, and marks each finding on its line.
# It builds rastertime from source: under Settings > Secrets and variables > Actions, set the variable
# RASTERTIME_GIT_URL to the address that you cloned rastertime from.
name: timing
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build rastertime
        env:
          RASTERTIME_GIT_URL: ${{ vars.RASTERTIME_GIT_URL }}
        run: |
          : "${RASTERTIME_GIT_URL:?set this repository variable to the address of rastertime}"
          git clone --depth 1 -- "$RASTERTIME_GIT_URL" "$RUNNER_TEMP/rastertime"
          "$RUNNER_TEMP/rastertime/dev" build
          echo "$RUNNER_TEMP/rastertime/build" >> "$GITHUB_PATH"
      - name: Check
        run: |
          cat > "$RUNNER_TEMP/matcher.json" <<'END'
          {"problemMatcher": [{"owner": "rastertime", "pattern": [{
            "regexp": "^(.+?):(\\d+): (error|warning): (.*)$", "file": 1, "line": 2, "severity": 3, "message": 4}]}]}
          END
          echo "::add-matcher::$RUNNER_TEMP/matcher.json"
          make check
