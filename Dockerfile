FROM python:3.13.1-slim-bookworm AS build
RUN pip install --no-cache-dir uv==0.13.15
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/ginrummy uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.13.1-slim-bookworm
COPY --from=build /opt/ginrummy /opt/ginrummy
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --system --uid 10001 ginrummy && install -d -o ginrummy /archive /backups /data /secrets
USER ginrummy
ENV PATH=/opt/ginrummy/bin:$PATH GINRUMMY_HOME=/data
WORKDIR /data
EXPOSE 7470 7480
CMD ["ginrummy", "serve", "--help"]
