name: Set up
description: Installs Node and the locked packages, and on Linux what the sandbox needs.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 20
        cache: npm
    - run: npm ci --ignore-scripts
      shell: bash
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -y -qq bubblewrap fonts-noto-cjk ripgrep socat
        # Ubuntu forbids the user namespaces that bubblewrap works in.
        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
