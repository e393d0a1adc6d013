FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 \
    TEACUP_DATA=/data \
    TEACUP_CLASSROOM=1 \
    TEACUP_NO_BROWSER=1

COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY app /source/app
COPY migrations /source/migrations
COPY static /source/static
COPY templates /source/templates
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"
RUN useradd --uid 1000 teacup && install -d -o teacup -m 700 /data

USER teacup
VOLUME /data
EXPOSE 8443 8000
HEALTHCHECK --start-period=30s CMD ["teacup", "health"]
CMD ["teacup", "serve"]
