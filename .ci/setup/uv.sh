# uvx, which runs a real Python MCP server.
if ! command -v uvx >/dev/null; then
  uv_folder="$HOME/.cache/terno/uv"
  if [ ! -x "$uv_folder/bin/uvx" ]; then
    python3 -m pip --version >/dev/null 2>&1 || apt_install python3-pip
    python3 -m pip install --quiet --upgrade --target "$uv_folder" uv
  fi
  export PATH="$PATH:$uv_folder/bin"
fi
