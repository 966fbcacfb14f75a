FROM node:22-slim AS pages
WORKDIR /source/frontend
COPY frontend/package.json frontend/package-lock.json ./
RUN npm ci
COPY frontend ./
RUN npm run build

FROM python:3.11-slim AS environment
WORKDIR /source
COPY pyproject.toml constraints.txt hatch_build.py README.md LICENSE ./
COPY model model
COPY backend backend
COPY migrations migrations
COPY --from=pages /source/backend/conceptree_app/pages backend/conceptree_app/pages
# PyTorch's Linux wheels and the extra bring CUDA with them, so one image serves both kinds of worker.
RUN python -m venv /opt/conceptree \
    && /opt/conceptree/bin/pip install --no-cache-dir --constraint constraints.txt ".[s3,cuda]"

FROM python:3.11-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends stockfish \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --create-home --uid 10001 conceptree \
    && install --directory --owner conceptree /data /data/checkpoints /models
COPY --from=environment /opt/conceptree /opt/conceptree
ENV PATH=/opt/conceptree/bin:$PATH \
    CONCEPTREE_DATA_DIR=/data \
    CONCEPTREE_CACHE_DIR=/models/conceptree \
    HF_HOME=/models/huggingface \
    NUMBA_CACHE_DIR=/models/numba
USER 10001
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["conceptree"]
CMD ["serve", "--host", "0.0.0.0"]
