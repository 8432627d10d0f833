# The tests start an engine of their own, and import an image that is built here, so that nothing is pulled.
command -v dockerd >/dev/null || [ -x /usr/sbin/dockerd ] || apt_install docker.io
apt_install debootstrap debian-archive-keyring
mkdir -p "${XDG_CACHE_HOME:-$HOME/.cache}/terno-tests"
as_root bash test/support/build-sandbox-image.sh "${XDG_CACHE_HOME:-$HOME/.cache}/terno-tests/sandbox-image-1.tar"
