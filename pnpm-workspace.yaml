packages:
  - packages/*
  - examples
  - examples/*

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

# The published ranges admit newer majors, which need Node 22. The workspace runs on Node 20.
overrides:
  better-sqlite3: ^12.11.0
  openai: ^6.49.0
  puppeteer-core: ^24.43.0
