"""The steps of the job, as the terminal UI, the commands and the MCP server call them."""
