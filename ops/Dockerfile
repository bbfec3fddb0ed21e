# From the top of the repository: docker build --file ops/Dockerfile --tag wordboard:3.0.0 .

# The full image has the compiler that gunicorn's fast HTTP parser needs.
FROM python:3.11 AS build
COPY . /src
RUN python -m venv /opt/wordboard \
 && /opt/wordboard/bin/pip install --no-cache-dir --constraint /src/ops/constraints.txt "/src[fast]"

FROM python:3.11-slim
COPY --from=build /opt/wordboard /opt/wordboard
ENV PATH=/opt/wordboard/bin:$PATH
# A container sees all of the host's cores, whatever its quota, so the workers are set here.
ENV WORDBOARD_HOST=0.0.0.0 WORDBOARD_WORKERS=2
USER 10001:10001
EXPOSE 8000
# It takes no proxy, since Docker hands the host's to every container.
HEALTHCHECK --interval=10s --timeout=8s CMD ["python", "-c", "import os, urllib.request as r; \
r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:%s/readyz' % os.getenv('WORDBOARD_PORT', 8000))"]
ENTRYPOINT ["/opt/wordboard/bin/wordboard"]
CMD ["serve"]
