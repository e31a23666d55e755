#!/bin/sh
# Makes sure of SeaweedFS, the S3 server on which the archive is tested.
set -eu
command -v weed >/dev/null || scripts/conda-install.sh seaweedfs ||
    { command -v brew >/dev/null && scripts/agreed.sh 'Install seaweedfs with brew?' && brew install seaweedfs; } ||
    echo 'The tests of the archive will fail until SeaweedFS (`weed`) is on PATH.' >&2
