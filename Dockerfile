ARG BASE=python:3.13-slim

FROM ${BASE} AS build
WORKDIR /src
RUN python3 -m venv /build && python3 -m venv --without-pip /opt/fix-webhooks
COPY requirements.lock ./
RUN /build/bin/pip --python /opt/fix-webhooks/bin/python install --no-cache-dir -r requirements.lock
COPY pyproject.toml README.md LICENSE ./
COPY function function
RUN /build/bin/pip wheel --no-cache-dir --no-deps --wheel-dir /wheel . \
    && /build/bin/pip --python /opt/fix-webhooks/bin/python install --no-deps /wheel/*.whl

FROM ${BASE}
COPY --from=build /opt/fix-webhooks /opt/fix-webhooks
ENV PATH=/opt/fix-webhooks/bin:${PATH}
# pip compiled the packages. The base has no bytecode for the standard library, and a read-only
# root cannot gain any, so importing every module once compiles the part that is used.
RUN python -c "import fix_webhooks as p, importlib, pkgutil, json, encodings.unicode_escape; \
[importlib.import_module(m.name) for m in pkgutil.walk_packages(p.__path__, 'fix_webhooks.') \
if not m.name.endswith('__main__')]" \
    && fix-webhooks --version
# Mount the kustomization's folder here for the `files` setting.
WORKDIR /work
USER 65534:65534
ENTRYPOINT ["fix-webhooks"]
