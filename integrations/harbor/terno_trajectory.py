"""Turns the lines of `terno ask --events` into a trajectory in Harbor's format, ATIF."""

from typing import Any

Json = dict[str, Any]


def trajectory_of(events: list[Json], instruction: str, agent: Json) -> Json:
    steps: dict[str, list[Json]] = {"main": [{"source": "user", "message": instruction}]}
    for event in events:
        if event["type"] == "turn_end":
            steps.setdefault(event["agent"], []).append(_step_of(event))
        elif event["type"] == "tool_result":
            observation = steps[event["agent"]][-1].setdefault("observation", {"results": []})
            observation["results"].append(_observed(event["result"]))

    # The last line has the whole spending, compactions too. A run that was killed has only its replies'.
    result = next((event for event in events if event["type"] == "result"), {})
    spent = [_metrics_of(event["usage"]) for event in ([result] if result else events) if "usage" in event]
    names = ("prompt_tokens", "completion_tokens", "cached_tokens")
    totals = {f"total_{name}": sum(each[name] for each in spent) for name in names}

    def whole(own: list[Json]) -> Json:
        numbered = [{"step_id": number, **step} for number, step in enumerate(own, 1)]
        return {"schema_version": "ATIF-v1.8", "agent": agent, "steps": numbered}

    main = steps.pop("main")
    return {
        **whole(main),
        "session_id": next((event["conversationId"] for event in events if "conversationId" in event), None),
        "final_metrics": {**totals, "total_cost_usd": result.get("costUsd"), "total_steps": len(main)},
        "subagent_trajectories": [{**whole(own), "trajectory_id": path} for path, own in steps.items()] or None,
        "extra": {name: result[name] for name in ("stopReason", "error") if name in result} or None,
    }


def _step_of(event: Json) -> Json:
    message = event["message"]

    def parts(kind: str) -> list[Json]:
        return [part for part in message["content"] if part["type"] == kind]

    calls = [
        {"tool_call_id": call["id"], "function_name": call["name"], "arguments": call["input"]}
        for call in parts("tool_call")
    ]
    return {
        "source": "agent",
        "model_name": message.get("origin", {}).get("model"),
        "message": "".join(part["text"] for part in parts("text")),
        "reasoning_content": "\n".join(part["text"] for part in parts("reasoning")) or None,
        "tool_calls": calls or None,
        "metrics": _metrics_of(event["usage"]),
    }


def _observed(result: Json) -> Json:
    texts = [part["text"] if part["type"] == "text" else f"[{part['mediaType']}]" for part in result["content"]]
    extra = {"is_error": True} if result["isError"] else None
    return {"source_call_id": result["callId"], "content": "\n".join(texts), "extra": extra}


def _metrics_of(usage: Json) -> Json:
    """Terno counts cached input apart, and ATIF as a part of the prompt."""
    return {
        "prompt_tokens": usage["inputTokens"] + usage["cacheReadTokens"] + usage["cacheWriteTokens"],
        "completion_tokens": usage["outputTokens"],
        "cached_tokens": usage["cacheReadTokens"],
    }
