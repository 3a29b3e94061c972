# JupyterLab with GoNB and the toolkit. docs/install.md tells how to run it.

ARG BASE=docker.io/library/golang:1.26.8-bookworm
ARG MICROMAMBA=docker.io/mambaorg/micromamba:2.9.0

FROM ${MICROMAMBA} AS micromamba

FROM ${BASE}
COPY --from=micromamba /bin/micromamba /usr/local/bin/micromamba
RUN useradd --create-home --uid 1000 scriptmodel \
    && install -d -o scriptmodel -g scriptmodel /opt/scriptmodel
USER 1000
WORKDIR /opt/scriptmodel
ENV HOME=/home/scriptmodel GOPATH=/home/scriptmodel/go

# The tools change seldom, so they have a layer of their own.
COPY --chown=1000:1000 Makefile go.mod go.sum ./
COPY --chown=1000:1000 tools/go.mod tools/go.sum tools/conda-create tools/install-jupyter tools/patiently tools/
RUN make lab-tools && go mod download && rm -rf .lab/mamba

# Running the tour proves the image and fills the build cache.
COPY --chown=1000:1000 . .
RUN make notebooks NOTEBOOKS=notebooks/01-tour.ipynb && rm -rf .lab/executed .lab/runtime && mkdir work

ENV PATH=/opt/scriptmodel/bin:${PATH} SCRIPTMODEL_STORE=/opt/scriptmodel/work/.fits
VOLUME /opt/scriptmodel/work
EXPOSE 8888

# Go drops cache entries that five days have not used, so the first go command uses them all.
# Jupyter makes a new token at each start, and prints it.
ENTRYPOINT ["sh", "-c", "make --silent cell-cache && exec tools/jupyter lab --no-browser \"$@\"", "--"]
CMD ["--ip=0.0.0.0"]
