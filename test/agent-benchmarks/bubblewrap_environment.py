"""A Harbor environment that needs no image: the host's programs, read-only, around folders of the trial's own."""

import asyncio
import os
import shutil
from pathlib import Path

from harbor.environments.base import BaseEnvironment, ExecResult

OWN = ("app", "logs", "tests", "tmp", "installed-agent")


class Bubblewrap(BaseEnvironment):
    @staticmethod
    def type():
        return "bubblewrap"

    def _validate_definition(self):
        pass

    def _host(self, path):
        return self.trial_paths.trial_dir.resolve() / "root" / str(path).lstrip("/")

    async def start(self, force_build):
        for folder in (*OWN, "logs/agent", "logs/verifier", "logs/artifacts"):
            self._host(folder).mkdir(parents=True, exist_ok=True)
        shutil.copytree(
            self.environment_dir, self._host("app"), dirs_exist_ok=True, ignore=shutil.ignore_patterns("Dockerfile")
        )

    async def stop(self, delete):
        shutil.rmtree(self._host(""))

    async def upload_file(self, source_path, target_path):
        shutil.copy(source_path, self._host(target_path))

    async def upload_dir(self, source_dir, target_dir):
        shutil.copytree(source_dir, self._host(target_dir), dirs_exist_ok=True)

    async def download_file(self, source_path, target_path):
        shutil.copy(self._host(source_path), target_path)

    async def download_dir(self, source_dir, target_dir):
        shutil.copytree(self._host(source_dir), target_dir, dirs_exist_ok=True)

    async def exec(self, command, cwd=None, env=None, timeout_sec=None, user=None):
        arguments = ["--unshare-pid", "--die-with-parent", "--dev", "/dev", "--proc", "/proc"]
        for entry in Path("/").iterdir():
            if entry.name not in (*OWN, "dev", "proc", "run", "sys"):
                arguments += ["--ro-bind-try", str(entry), str(entry)]
        for folder in OWN:
            arguments += ["--bind", str(self._host(folder)), f"/{folder}"]
        # The checkout may lie in one of the folders that were just replaced.
        checkout = str(Path(__file__).resolve().parents[2])
        arguments += ["--ro-bind", checkout, checkout, "--chdir", cwd or "/app"]
        variables = {"PATH": os.environ["PATH"], "HOME": "/tmp", "npm_config_offline": "true"}
        process = await asyncio.create_subprocess_exec(
            *["bwrap", *arguments, "bash", "-c", command],
            env=variables | (self._merge_env(env) or {}),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        stdout, stderr = await asyncio.wait_for(process.communicate(), timeout_sec)
        return ExecResult(stdout=stdout.decode(), stderr=stderr.decode(), return_code=process.returncode)
