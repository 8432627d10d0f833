# Ubuntu's `chromium` is a snap, but its CI images come with Chrome.
command -v chromium >/dev/null || command -v google-chrome >/dev/null || apt_install chromium
# Most browser tests use the headless shell where there is one: it takes a third of the CPU.
if grep -q '^ID=debian' /etc/os-release; then apt_install chromium-headless-shell; fi
