# The server, its page and orbcade-cli with their libraries, and nothing else. From the top of the tree:
#   docker build -f docker/Dockerfile -t orbcade .
#   docker run -p 7480:7480 -v orbcade:/data orbcade --public-address YOUR.HOST
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/packages.sh scripts/
RUN bash -c 'source scripts/packages.sh && install_packages "${server_packages[@]}" ca-certificates'
COPY . .
RUN ./run build --headless && scripts/web/build.sh && docker/gather.sh build/bin /image && mkdir /empty

FROM scratch
COPY --from=build /image /
COPY --from=build --chown=65532:65532 /empty /data
# For a second volume, which then belongs to the server's user too.
COPY --from=build --chown=65532:65532 /empty /backups
USER 65532:65532
ENV ORBCADE_DATA=/data SQLITE_TMPDIR=/data PATH=/usr/bin
VOLUME /data
EXPOSE 7480 7480/udp
HEALTHCHECK --interval=15s --timeout=5s CMD ["/usr/bin/orbcade-server", "--check-health"]
ENTRYPOINT ["/usr/bin/orbcade-server"]
