"""A FastMCP server with tools of our own. Usage: fastmcp_server.py stdio | http PORT | sse PORT"""

import sys
from dataclasses import dataclass

from fastmcp import Context, FastMCP
from fastmcp.exceptions import ToolError
from fastmcp.utilities.types import File
from pydantic import BaseModel

mcp = FastMCP("desk")


class Order(BaseModel):
    stock: str
    volume: int
    note: str | None = None


@dataclass
class Account:
    name: str


@mcp.tool
async def place(order: Order, ctx: Context) -> dict[str, object]:
    """Place an order, and give all of this session's orders."""
    orders = [*(await ctx.get_state("orders") or []), order.stock]
    await ctx.set_state("orders", orders)
    await ctx.report_progress(1, 1)
    await ctx.info(f"placed {order.stock}")
    return {"id": 725000000000000433, "orders": orders}


@mcp.tool(annotations={"readOnlyHint": True})
def statement() -> File:
    """Give the account's statement as a file."""
    return File(data=b"%PDF-1.4\xff\x00", format="pdf", name="statement")


@mcp.tool
def cancel() -> str:
    """Cancel an order."""
    raise ToolError("已经收盘")


@mcp.tool
async def choose(ctx: Context) -> str:
    """Ask the user for an account."""
    answer = await ctx.elicit("Which account?", response_type=Account)
    return f"chose {answer.data.name}" if answer.action == "accept" else answer.action


@mcp.resource("desk://quotes/{stock}")
def quote(stock: str) -> str:
    return f"{stock} 11.20 元"


transport, *port = sys.argv[1:]
address = {"host": "127.0.0.1", "port": int(port[0])} if port else {}
mcp.run(transport=transport, show_banner=False, **address)
