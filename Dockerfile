# One image for every role. Kafka and Redis are not in it: see deploy/ and docs/deployment.md.
FROM python:3.11.13-slim-bookworm AS base
ENV PATH=/opt/newsline/venv/bin:$PATH \
    NEWSLINE_CACHE=/opt/newsline/cache

FROM base AS build
# For dependencies that have no wheel on this platform.
RUN apt-get update && apt-get install --yes --no-install-recommends build-essential
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY models models
COPY streams streams
RUN python -m venv /opt/newsline/venv \
    && pip install --no-cache-dir --constraint constraints.txt '.[parquet]'
# Building one article downloads the language model, and checks that the installation works.
RUN echo '{"text": "Boeing closed a plant in 2024."}' | newsline build - \
    && chmod -R a+rX /opt/newsline

FROM base
RUN useradd --uid 10001 --no-create-home --home-dir /tmp newsline
COPY --from=build /opt/newsline /opt/newsline
ENV PYTHONUNBUFFERED=1 \
    OPENBLAS_NUM_THREADS=1
USER 10001
EXPOSE 8470
# For the web server. The other roles have no port, and exit on a fatal error.
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('NEWSLINE_HTTP_PORT') or 8470), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["newsline"]
CMD ["serve", "--host", "0.0.0.0"]
