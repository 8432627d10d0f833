# Ollama and llama.cpp's server, from conda-forge. Each has its own prefix, since their ggml libraries clash.
for model_server in ollama:ollama llama.cpp:llama-server; do
  model_server_folder="$HOME/.cache/terno/${model_server%:*}"
  [ -x "$model_server_folder/bin/${model_server#*:}" ] && continue
  if ! command -v micromamba >/dev/null; then
    echo "The model servers are installed with micromamba: https://mamba.readthedocs.io" >&2
    exit 1
  fi
  rm -rf "$model_server_folder"
  micromamba create --quiet --yes --prefix "$model_server_folder" --override-channels --channel conda-forge "${model_server%:*}=*=cpu*"
done
