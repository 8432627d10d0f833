# Django and the component libraries that browser replay is tested on.
python3 -m pip --version >/dev/null 2>&1 || apt_install python3-pip
node packages/terx/bench/real-apps/install.mjs
