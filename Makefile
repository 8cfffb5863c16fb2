PYTHON ?= python3
IMAGE ?= fix-webhooks:$(shell sed -n 's/^__version__ = "\(.*\)"/\1/p' function/fix_webhooks/__init__.py)
BIN := .venv/bin
SETUP := .venv/.installed

.PHONY: example setup test lint tools test-real test-corpus goldens docs fuzz benchmark image static lock

example: $(SETUP) ## Show what the fix does to the example manifests
	$(BIN)/fix-webhooks --diff kustomization-examples/transformer-files/rendered

setup: $(SETUP)

$(SETUP): pyproject.toml requirements-dev.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements-dev.lock
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

test: $(SETUP) ## The tests that need only Python
	$(BIN)/pytest -q --ignore=tests/real --ignore=tests/corpus

lint: $(SETUP)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

tools:
	scripts/install-tools

test-real: $(SETUP) tools ## The tests with kustomize, helm, kpt, kube-apiserver and podman
	$(BIN)/pytest -q tests/real

test-corpus: $(SETUP) tools ## The tests on third-party installs: make test-corpus CORPUS=FOLDER
	@test -d "$(CORPUS)" || { echo "Name the folder: make test-corpus CORPUS=FOLDER" >&2; exit 2; }
	CORPUS="$(CORPUS)" $(BIN)/pytest -q tests/corpus

goldens: $(SETUP) ## Rewrite the golden files; read their diff before you commit it
	$(BIN)/pytest -q tests/test_golden.py --update-goldens

docs: $(SETUP) ## Rewrite the rule reference and the JSON Schema
	$(BIN)/python -m scripts.generate_docs

fuzz: $(SETUP) ## Coverage-guided fuzzing of the reader and the editor
	$(BIN)/pip install --quiet atheris
	$(BIN)/python -m scripts.fuzz -max_total_time=$(or $(SECONDS),300)

benchmark: $(SETUP) tools ## CORPUS=FOLDER takes two real installs from there
	$(BIN)/python -m scripts.benchmark $(ARGS)

image:
	docker build --tag $(IMAGE) .

static: ## dist/fix-webhooks, under each of its names
	scripts/build-static

LOCK := uv pip compile --quiet pyproject.toml --universal --python-version 3.11 \
	--generate-hashes --no-header --no-annotate
lock: ## Needs uv
	$(LOCK) -o requirements.lock
	$(LOCK) -c requirements.lock --group dev -o requirements-dev.lock
	$(LOCK) -c requirements.lock --group static -o requirements-static.lock
