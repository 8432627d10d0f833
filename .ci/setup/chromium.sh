# Ubuntu's `chromium` is a snap, but its CI images come with Chrome.
command -v chromium >/dev/null || command -v google-chrome >/dev/null || apt_install chromium
