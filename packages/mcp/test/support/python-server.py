# A server on the official Python SDK, 2.x.
from typing import Annotated

from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve
from pydantic import BaseModel

server = MCPServer("python")


class Person(BaseModel):
    name: str


def who():
    return Elicit("Who are you?", Person)


@server.tool()
def greet(person: Annotated[Person, Resolve(who)]) -> str:
    return f"Hello {person.name}"


@server.tool()
async def greet_the_old_way(context: Context) -> str:
    answer = await context.elicit("Who are you?", Person)
    return f"Hello {answer.data.name}"


server.run()
