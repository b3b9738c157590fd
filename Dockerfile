FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tablee \
    && /opt/tablee/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home tablee && install -d -o tablee -m 700 /data
COPY --from=build /opt/tablee /opt/tablee
ENV PATH=/opt/tablee/bin:$PATH PYTHONUNBUFFERED=1 TABLEE_DATA_DIR=/data
USER tablee
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=15s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as u; u.build_opener(u.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
CMD ["tablee", "serve", "--host", "0.0.0.0"]
