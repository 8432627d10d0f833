apt_install zip rsync
