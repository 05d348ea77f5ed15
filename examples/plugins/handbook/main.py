from pathlib import Path
from typing import Any

import mcdk_assistant as mcdk

# Nothing is indexed until the first search, and a changed file is read again.
INDEX = mcdk.search.build_index_from_dir(Path(__file__).parent / "docs", glob=["**/*.md"])

ARGUMENTS = (
    mcdk.schema.Object()
    .field("query", mcdk.schema.String("Keywords or a question, in English or Chinese", required=True))
    .field("limit", mcdk.schema.Integer("How many sections to give", default=3, minimum=1, maximum=10))
)


@mcdk.tool("search", "Search the team's conventions.", ARGUMENTS, mcdk.ToolOptions(read_only=True, open_world=False))
def search(args: dict[str, Any], ctx: mcdk.ToolContext) -> str:
    hits = INDEX.search(args["query"], args.get("limit", 3))
    sections = [f"{hit['file']}:{hit['line_start']}-{hit['line_end']}\n{hit['text']}" for hit in hits]
    return "\n\n".join(sections) or "The handbook has nothing on that."
