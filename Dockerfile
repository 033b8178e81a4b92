# `make image` builds the static binary into bin/image, which is this file's context. The binary carries its own root
# certificates and writes no file, so it needs no base image.
FROM scratch
ARG VERSION
LABEL org.opencontainers.image.title=helm-health-controller \
      org.opencontainers.image.version=$VERSION \
      org.opencontainers.image.licenses=Apache-2.0
COPY helm-health-controller LICENSE /
USER 65534:65534
ENTRYPOINT ["/helm-health-controller"]
