"""One module a command. Each imports its heavy parts late, so that --help is instant."""
