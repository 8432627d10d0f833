# Harbor and the SWE-bench harness, which read what `terno eval` and the Harbor agent write. Harbor needs Python 3.12.
benchmarks_folder="$HOME/.cache/terno/agent-benchmarks"
benchmarks_packages="harbor==0.26.0 swebench==5.0.2"
if [ "$(cat "$benchmarks_folder/installed" 2>/dev/null)" != "$benchmarks_packages" ]; then
  source .ci/setup/uv.sh
  rm -rf "$benchmarks_folder"
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$benchmarks_folder" --override-channels --channel conda-forge python=3.12
  else
    uv venv --quiet --python 3.12 "$benchmarks_folder"
  fi
  uv pip install --quiet --python "$benchmarks_folder/bin/python" $benchmarks_packages &&
    echo "$benchmarks_packages" >"$benchmarks_folder/installed"
fi
