FROM python:3.13-slim

WORKDIR /src
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY cogs cogs
COPY migrations migrations
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 10001 --no-create-home firecon \
    && install -d -o firecon -g firecon /data

USER 10001
WORKDIR /data
# Not FIRECON_DATABASE, which an empty line in an --env-file would override.
ENV FIRECON_FOLDER=/data PYTHONUNBUFFERED=1
VOLUME /data
ENTRYPOINT ["firecon"]
CMD ["run"]
