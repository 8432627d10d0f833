packages:
  - .
  - packages/*
  - examples
  - examples/*

# On a fresh clone, any script installs first.
verifyDepsBeforeRun: install

ignoreScripts: false
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
# These work without their install scripts.
ignoredBuiltDependencies:
  - "@scarf/scarf"
  - "@swc/core"
  - cpu-features
  - koffi
  - node-llama-cpp
  - onnxruntime-node
  - protobufjs
  - ssh2

# The published ranges admit newer majors, which need Node 22. The workspace runs on Node 20.
overrides:
  "@secretlint/secretlint-rule-preset-recommend": 12.0.0
  better-sqlite3: ^12.11.0
  openai: ^6.49.0
  puppeteer-core: ^24.43.0

# GPU builds of the local model's runtime are large, and a clone's tests and demo run on the CPU.
ignoredOptionalDependencies:
  - "@node-llama-cpp/*-cuda"
  - "@node-llama-cpp/*-cuda-ext"
  - "@node-llama-cpp/*-vulkan"
