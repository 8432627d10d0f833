apt_install mariadb-server
