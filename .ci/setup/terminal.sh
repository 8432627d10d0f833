apt_install tmux git
