# One image for the head, the workers and the jobs. From the repository's root:
#   docker build -f cluster/Dockerfile -t amr:local .
FROM python:3.14-slim-bookworm AS build
RUN python -m venv /opt/amr
COPY cluster/requirements.txt /source/
RUN /opt/amr/bin/pip install --no-cache-dir --require-hashes -r /source/requirements.txt
COPY pyproject.toml README.md /source/
COPY amr /source/amr
COPY profiles /source/profiles
COPY selectors /source/selectors
# The check fails the build if requirements.txt has fallen behind pyproject.toml.
RUN /opt/amr/bin/pip install --no-cache-dir --no-deps /source && /opt/amr/bin/pip check

FROM python:3.14-slim-bookworm
# git and ssh are for amr nightly, wget for KubeRay's probes, procps and rsync for `ray up`.
# Debian drops a package's old versions, so a pin would break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends git openssh-client procps rsync wget \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 amr \
    && install -d -o amr -g amr -m 700 /var/lib/amr \
    # KubeRay and `ray up` start login shells, which reset PATH.
    && printf 'PATH=/opt/amr/bin:%s\n' "$PATH" > /etc/profile.d/amr.sh
COPY --from=build /opt/amr /opt/amr
USER 1000
WORKDIR /home/amr
# With this file, Ray does not ask cloud metadata hosts where it runs.
RUN echo '{}' > ray_bootstrap_config.yaml
ENV PATH=/opt/amr/bin:$PATH \
    AMR_HOME=/var/lib/amr \
    RAY_AUTH_MODE=token \
    RAY_USAGE_STATS_ENABLED=0 \
    RAY_USAGE_STATS_REPORT_URL=""
CMD ["amr", "--help"]
