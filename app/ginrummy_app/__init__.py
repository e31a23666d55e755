"""The `ginrummy` command. Only this package starts the services and wires them together."""
