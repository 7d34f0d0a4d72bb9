"""Translation between the operations and the command line or MCP."""
