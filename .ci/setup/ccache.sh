# Where better-sqlite3's binary can't be downloaded, the workspace and the install test each compile it. Once is enough.
apt_install ccache make g++
export CC='ccache gcc' CXX='ccache g++' CCACHE_NOHASHDIR=1 JOBS=max
