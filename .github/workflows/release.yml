# Needs the variables IMAGE_REGISTRY and IMAGE_REPOSITORY, and the secrets REGISTRY_USER and
# REGISTRY_TOKEN.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: make lint test
      - name: The tag is the version
        run: test "fix-webhooks ${GITHUB_REF_NAME#v}" = "$(.venv/bin/fix-webhooks --version)"

  image:
    needs: test
    runs-on: ubuntu-24.04
    env:
      REGISTRY: ${{ vars.IMAGE_REGISTRY }}
      REPOSITORY: ${{ vars.IMAGE_REPOSITORY }}
    steps:
      - uses: actions/checkout@v4
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ${{ vars.IMAGE_REGISTRY }}
          username: ${{ secrets.REGISTRY_USER }}
          password: ${{ secrets.REGISTRY_TOKEN }}
      - run: >-
          docker buildx build --push --platform linux/amd64,linux/arm64
          --tag "$REGISTRY/$REPOSITORY:${GITHUB_REF_NAME#v}" .

  executable:
    needs: test
    strategy:
      matrix:
        include:
          - {architecture: amd64, runner: ubuntu-24.04}
          - {architecture: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    env:
      FILE: fix-webhooks-linux-${{ matrix.architecture }}
    steps:
      - uses: actions/checkout@v4
      # staticx has no wheel for arm64, so pip compiles its loader there.
      - run: >-
          sudo apt-get update &&
          sudo apt-get install -y python3-venv libpython3-dev build-essential musl-tools scons
      - run: make static
      - name: The executable does the main job
        shell: bash
        run: dist/fix-webhooks kustomization-examples/transformer-files/rendered | dist/fix-webhooks check
      - run: mv dist/fix-webhooks "$FILE"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.FILE }}
          path: ${{ env.FILE }}

  publish:
    needs: executable
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: fix-webhooks-linux-*
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum fix-webhooks-linux-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes fix-webhooks-linux-* SHA256SUMS
