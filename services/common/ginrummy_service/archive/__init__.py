"""The archive: streams that no longer change, kept in a folder or a bucket."""
