"""Terno as an agent for Harbor: `harbor run --agent terno_harbor:Terno`. See docs/eval.md."""

import json
import shlex
from pathlib import Path
from typing import Any

from harbor.agents.capabilities import AgentCapabilities
from harbor.agents.installed.base import BaseInstalledAgent, with_prompt_template
from harbor.agents.installed.node_install import nvm_node_install_snippet
from harbor.agents.options import InstalledAgentOptions
from harbor.environments.base import BaseEnvironment
from harbor.models.agent.context import AgentContext
from harbor.models.trajectories import FinalMetrics, Trajectory
from pydantic import Field

from terno_trajectory import trajectory_of

EVENTS = "terno-events.jsonl"
INSTRUCTION = "instruction.txt"
OWN_FOLDER = "/tmp/terno-agent"
PREFIX = f"{OWN_FOLDER}/npm"
# Terno is started by this Node, and the task's commands keep the PATH of the image.
NODE = f"{OWN_FOLDER}/node"
NODE_IS_RECENT = (
    'node -e "const [a, b] = process.versions.node.split(/\\D/); '
    'process.exit(a * 100 + +b >= 2019 ? 0 : 1)" && command -v npm'
)
# The variables of the host that each provider needs.
PROVIDERS = {
    "anthropic": ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"),
    "openai": ("OPENAI_API_KEY", "OPENAI_BASE_URL"),
    "openai-compatible": (),
}


class TernoOptions(InstalledAgentOptions):
    package: str | None = Field(
        default=None, description="The file that `npm pack` made of Terno, or a URL that npm can install."
    )


class Terno(BaseInstalledAgent):
    capabilities = AgentCapabilities(atif=True, native_web_tools=True, reasoning_effort=True)
    options_model = TernoOptions
    options: TernoOptions

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        provider, _, model = (self.model_name or "").partition("/")
        if provider not in PROVIDERS or not model:
            raise ValueError(f"Give --model PROVIDER/MODEL, where PROVIDER is one of {', '.join(PROVIDERS)}.")
        if not self.options.package and not self.options.skip_install:
            raise ValueError("Give --ak package=FILE.tgz, or --ak skip_install=true if the image has terno.")
        self._provider, self._model = provider, model
        self._instruction = ""

    @staticmethod
    def name() -> str:
        return "terno"

    def _terno(self) -> str:
        return "terno" if self.options.skip_install else f"{NODE} {PREFIX}/bin/terno"

    def get_version_command(self) -> str:
        return f"{self._terno()} --version"

    async def install(self, environment: BaseEnvironment) -> None:
        package = str(self.options.package)
        await self.exec_as_agent(environment, f"mkdir -p {OWN_FOLDER}")
        if "://" not in package:
            source, package = Path(package).expanduser(), f"{OWN_FOLDER}/terno.tgz"
            if not source.is_file():
                raise ValueError(f"There is no file {source}. Make it with `npm pack` in a clone of Terno.")
            await self._upload_agent_owned_file(environment, source, package)
        steps = [
            f"npm install --global --no-audit --no-fund --prefix {PREFIX} {shlex.quote(package)}",
            f'ln -sf "$(command -v node)" {NODE}',
        ]
        if (await environment.exec(command=NODE_IS_RECENT)).return_code != 0:
            await self.ensure_system_dependencies(environment, ("curl",))
            steps.insert(0, nvm_node_install_snippet())
        await self.exec_as_agent(environment, " && ".join(steps), cwd=OWN_FOLDER)

    def _variables(self) -> dict[str, str]:
        variables = {
            # The task's container is the sandbox, and its services are on private addresses.
            "TERNO_SANDBOX": "none",
            "TERNO_ALLOW_PRIVATE_NETWORK": "true",
            "TERNO_MEMORY_ENABLED": "false",
            "TERNO_HOME": f"{OWN_FOLDER}/.terno",
            "TERNO_PROJECT_STATE": "home",
        }
        for prefix in ("TERNO_LLM_", "TERNO_MAX_", "TERNO_PRICES"):
            variables |= {prefix + name: value for name, value in self._get_env_prefixed(prefix).items()}
        variables |= {name: value for name in PROVIDERS[self._provider] if (value := self._get_env(name))}
        if self.options.reasoning_effort:
            variables["TERNO_LLM_EFFORT"] = self.options.reasoning_effort
        return variables | {"TERNO_LLM_PROVIDER": self._provider, "TERNO_LLM_MODEL": self._model}

    @with_prompt_template
    async def run(self, instruction: str, environment: BaseEnvironment, context: AgentContext) -> None:
        self._instruction = instruction
        logs = self.environment_logs_dir
        # As a file, since a long instruction doesn't fit in a command line.
        await self._upload_config_text(
            environment, content=instruction, remote_path=str(logs / INSTRUCTION), filename=INSTRUCTION
        )
        offline = " --deny web_fetch --deny web_search" if self.options.disable_web_search else ""
        source, target = (shlex.quote(str(logs / name)) for name in (INSTRUCTION, EVENTS))
        command = f"{self._terno()} ask --yes --events{offline} <{source} >{target}"
        await self.exec_as_agent(environment, command, env=self._variables())

    def populate_context_post_run(self, context: AgentContext) -> None:
        path = self.logs_dir / EVENTS
        if not path.exists():
            return
        # A run that timed out may have been cut off in its last line, which then has no end.
        events = [json.loads(line) for line in path.read_bytes().split(b"\n")[:-1]]
        agent = {"name": self.name(), "version": self.version() or "unknown", "model_name": self.model_name}
        trajectory = Trajectory.model_validate(trajectory_of(events, self._instruction, agent))
        (self.logs_dir / "trajectory.json").write_text(json.dumps(trajectory.to_json_dict(), indent=2))
        totals = trajectory.final_metrics or FinalMetrics()
        context.n_input_tokens = totals.total_prompt_tokens
        context.n_cache_tokens = totals.total_cached_tokens
        context.n_output_tokens = totals.total_completion_tokens
        context.cost_usd = totals.total_cost_usd
