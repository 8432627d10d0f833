# Node 24, beside the workspace's own Node, for the MCP conformance suite and the install tests.
node24_folder="$HOME/.cache/terno/node24"
if [ ! -x "$node24_folder/bin/node" ]; then
  rm -rf "$node24_folder"
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$node24_folder" --override-channels --channel conda-forge nodejs=24
  else
    npm install --global --silent --prefix "$node24_folder" node@24
  fi
fi
export TERNO_TEST_NODE24="$node24_folder/bin/node"
