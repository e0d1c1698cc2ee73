name: validate

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  validate:
    runs-on: ubuntu-24.04 # it comes with Docker and kind
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        provider: [kind, vm]
    env:
      KUBELAB_PROVIDER: ${{ matrix.provider }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - name: Allow KVM, and the user namespace in which the image and the kits are built
        run: |
          sudo chmod 666 /dev/kvm
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the system's packages
        run: echo y | tools/system-packages
      - run: make doctor
      - name: Test the kind provider on the official images
        if: matrix.provider == 'kind'
        run: echo y | tools/system-packages --test && make test-kind
      - run: make validate
