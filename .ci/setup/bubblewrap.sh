apt_install bubblewrap python3 python3-matplotlib python3-pytest curl procps
# Ubuntu keeps user namespaces from programs that have no AppArmor profile. Changed only on GitHub's throwaway runners.
if [ "${RUNNER_ENVIRONMENT:-}" = github-hosted ]; then
  as_root sysctl -qew kernel.apparmor_restrict_unprivileged_userns=0
fi
