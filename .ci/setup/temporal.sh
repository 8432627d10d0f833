# The Temporal CLI, whose development server the durable agent's tests run against.
temporal_folder="$HOME/.cache/terno/temporal"
if [ ! -x "$temporal_folder/bin/temporal" ]; then
  rm -rf "$temporal_folder"
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$temporal_folder" --override-channels --channel conda-forge temporalio-cli
  else
    mkdir -p "$temporal_folder/bin"
    curl --fail --silent --show-error --location --retry 3 \
      "https://github.com/temporalio/cli/releases/download/v1.7.0/temporal_cli_1.7.0_linux_$(dpkg --print-architecture).tar.gz" |
      tar -xz -C "$temporal_folder/bin" temporal
  fi
fi
