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
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y python3-venv libpython3-dev
      - run: make static
      - name: The executable does the main job
        run: dist/fix-webhooks kustomization-examples/transformer-files/rendered | dist/fix-webhooks check
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd dist
          mv fix-webhooks fix-webhooks-linux-amd64
          sha256sum fix-webhooks-linux-amd64 > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes fix-webhooks-linux-amd64 SHA256SUMS
