"""The MCP server: the same workflow, as tools for coding agents."""
