"""The commands for hosts. Each imports its heavy parts late, so that --help is instant."""
