FROM python:3.11-slim AS build

# An index of PyTorch's CPU-only wheels. Without one, x86-64 gets the CUDA build, which is gigabytes larger.
ARG TORCH_INDEX=
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PATH=/opt/tenbin/bin:$PATH
RUN python -m venv /opt/tenbin
WORKDIR /source
COPY constraints.txt ./
# Torch alone comes from that index. What it depends on is pinned, and comes with the rest.
RUN pip install --constraint constraints.txt --no-deps ${TORCH_INDEX:+--index-url "$TORCH_INDEX"} torch
COPY . ./
RUN pip install --constraint constraints.txt ".[azure,metrics]"

FROM python:3.11-slim

RUN useradd --uid 1000 --home-dir /data --no-create-home tenbin && install -d -o tenbin -g tenbin /data
COPY --from=build /opt/tenbin /opt/tenbin
ENV PATH=/opt/tenbin/bin:$PATH TENBIN_HOME=/data/home TENBIN_URL=http://localhost:8501
USER tenbin
# The store, the downloaded models, tenbin.toml and .streamlit/secrets.toml.
VOLUME /data
WORKDIR /data
EXPOSE 8501
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import socket; socket.create_connection(('127.0.0.1', 8501), 5)"]
CMD ["tenbin", "ui", "--share", "--port", "8501"]
